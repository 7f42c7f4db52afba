title: ctc_loss crashes on a negative label
source: https://github.com/PaddlePaddle/Paddle/issues/66497
differs: >-
  The report's labels are near -1000. The script's is far lower, so that the access always faults.
bug:
  - {signal: SIGSEGV, frames: [WarpCTCFunctor]}
control: repro.py --control
