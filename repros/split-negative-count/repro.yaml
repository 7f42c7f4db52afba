title: split aborts when the number of parts is negative
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGABRT, message: "vector::reserve"}
control: repro.py --control
