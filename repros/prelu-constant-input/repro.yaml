title: The backward pass of prelu crashes when only the weight needs a gradient
source: scan of 3.0.0 against 3.1.1
bug:
  - {signal: SIGSEGV, frames: [PReluGradKernel]}
control: repro.py --control
