title: Assigning through an index tensor writes out of bounds
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "the index was accepted"}
  - {signal: SIGSEGV, frames: [IndexElementwisePut]}
  - {signal: SIGSEGV, frames: [IndexPutKernel]}
control: repro.py --control
