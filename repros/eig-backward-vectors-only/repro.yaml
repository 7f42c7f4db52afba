title: The backward pass of eig crashes when only the eigenvectors are used
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [ComputeBackwardForComplexInput]}
  - {signal: SIGSEGV, frames: [EigGradKernel]}
  - {signal: SIGSEGV, frames: [eig_grad]}
control: repro.py --control
