title: rfftn crashes on a 0-D tensor
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [FFTR2C]}
control: repro.py --control
