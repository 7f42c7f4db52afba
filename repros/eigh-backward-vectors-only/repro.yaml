title: The backward pass of eigh crashes when only the eigenvectors are used
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [EighGradKernel]}
control: repro.py --control
