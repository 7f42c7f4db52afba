title: The backward pass of lu_unpack crashes when a factor is unused
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [LUUnpackGradKernel]}
  - {signal: SIGSEGV, frames: [lu_unpack_grad]}
control: repro.py --control
