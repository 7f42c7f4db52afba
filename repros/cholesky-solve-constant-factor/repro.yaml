title: The backward pass of cholesky_solve crashes when the factor needs no gradient
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [CholeskySolveGradKernel]}
control: repro.py --control
