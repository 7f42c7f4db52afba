title: A UnicodeDecodeError in a DataLoader worker turns into an unrelated TypeError
source: https://github.com/PaddlePaddle/Paddle/issues/48752
differs: >-
  The report has only the stack. The trigger is inferred from it, since UnicodeDecodeError is an
  exception that takes five arguments.
bug:
  - {assertion: takes exactly 5 arguments}
control: repro.py --control
