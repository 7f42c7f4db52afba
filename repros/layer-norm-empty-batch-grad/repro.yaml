title: The backward pass of LayerNorm divides by zero on an empty batch
source: scan of 2.2.2 against 2.3.2
bug:
  - {signal: SIGFPE, frames: [ColwiseSum]}
  - {signal: SIGSEGV, frames: [LayerNormGradKernel]}
control: repro.py --control
