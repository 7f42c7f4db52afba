title: zeropad2d crashes on a 0-D tensor
source: scan of 2.6.2 against 3.0.0
bug:
  - {signal: SIGSEGV, frames: [PadInferMeta]}
control: repro.py --control
