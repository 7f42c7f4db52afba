title: max_unpool2d writes out of bounds for a negative index
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [Unpool]}
  - {assertion: "sum() == 1"}
control: repro.py --control
