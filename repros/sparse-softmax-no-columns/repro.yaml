title: Sparse softmax crashes on a CSR matrix that has no columns
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [SoftmaxCsrKernel]}
control: repro.py --control
