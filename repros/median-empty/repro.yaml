title: median crashes on a tensor that has no elements
source: scan of 2.2.2 against 2.3.2
bug:
  - {signal: SIGSEGV, frames: [Topk]}
control: repro.py --control
