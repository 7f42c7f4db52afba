title: unbind crashes on a 0-D tensor
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [SplitFunctor]}
  - {signal: SIGSEGV, frames: [Unbind]}
control: repro.py --control
