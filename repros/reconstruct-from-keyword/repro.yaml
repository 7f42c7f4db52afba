title: Tensor.reconstruct_from_ crashes when its argument is passed by keyword
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [CastPyArg2Tensor]}
control: repro.py --control
