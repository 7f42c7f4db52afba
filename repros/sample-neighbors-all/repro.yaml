title: sample_neighbors aborts with its default sample size
source: scan of 3.2.2 against 3.3.1
bug:
  - {exception: SystemError, message: "vector::_M_default_append"}
  - {signal: SIGABRT, message: "vector::_M_default_append"}
control: repro.py --control
