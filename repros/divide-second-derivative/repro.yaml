title: The second derivative of a quotient by its denominator crashes
source: https://github.com/PaddlePaddle/Paddle/pull/61990
bug:
  - {signal: SIGSEGV, frames: [DivideDoubleGrad]}
control: repro.py --control
