title: The backward pass of multiplex crashes when an input needs no gradient
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [MultiplexGradInferMeta]}
control: repro.py --control
