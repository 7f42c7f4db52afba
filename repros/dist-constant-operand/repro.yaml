title: The backward pass of dist crashes when one operand needs no gradient
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [DistGradKernel]}
control: repro.py --control
