title: The backward pass of meshgrid crashes when a grid is unused
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [ParseDataType]}
  - {signal: SIGSEGV, frames: [MeshgridGrad]}
control: repro.py --control
