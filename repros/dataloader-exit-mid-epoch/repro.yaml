title: Exiting while a DataLoader is still reading crashes the interpreter
source: https://github.com/PaddlePaddle/Paddle/pull/34501
differs: >-
  The pull request describes one loader under distributed launch, and its fix cleans up only the
  last loader made. This script leaves two running.
bug:
  - {signal: SIGABRT, message: at interpreter exit}
control: repro.py --control
