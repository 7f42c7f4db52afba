title: Indexing with a reversed slice and True crashes
source: scan of 3.1.1 against 3.2.2
bug:
  - {signal: SIGSEGV, frames: [IndexElementwiseGetKernel]}
control: repro.py --control
