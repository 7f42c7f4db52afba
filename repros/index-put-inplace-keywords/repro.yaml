title: index_put_ crashes when its tensor is passed by keyword
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [ToPyObject]}
control: repro.py --control
