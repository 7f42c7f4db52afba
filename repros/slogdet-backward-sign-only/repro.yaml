title: The backward pass of compat.slogdet crashes when only the sign is used
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [SlogDeterminant]}
control: repro.py --control
