title: dot divides by zero on two empty vectors
source: scan of 2.1.3 against 2.2.2
bug:
  - {signal: SIGFPE, frames: [DotKernel]}
control: repro.py --control
