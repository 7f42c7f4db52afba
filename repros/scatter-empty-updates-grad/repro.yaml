title: The backward pass of scatter crashes when the updates have no columns
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [ScatterGrad]}
control: repro.py --control
