title: Assigning through an empty slice and a 2-D mask crashes
source: scan of 2.6.2 against 3.0.0
bug:
  - {signal: SIGSEGV, frames: [IndexPut]}
control: repro.py --control
