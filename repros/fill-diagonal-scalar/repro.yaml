title: fill_diagonal_ divides by zero on a 0-D tensor
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [FillDiagonalKernel]}
control: repro.py --control
