title: Sparse reshape divides by zero on a tensor that has no elements
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [ReshapeCoo]}
control: repro.py --control
