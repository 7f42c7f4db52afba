title: The backward pass of cross crashes when one operand needs no gradient
source: scan of 3.2.2 against 3.3.1
bug:
  - {exception: ValueError, message: Output(Y@GRAD) should be not null}
  - {signal: SIGSEGV, frames: [CrossGradKernel]}
control: repro.py --control
