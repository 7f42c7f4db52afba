title: normalize divides by zero on a matrix that has no columns
source: scan of 2.2.2 against 2.3.2
bug:
  - {signal: SIGFPE, frames: [PNorm]}
control: repro.py --control
