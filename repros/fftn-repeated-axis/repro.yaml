title: fftn aborts when an axis is named twice
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGABRT, message: axis specified repeatedly}
control: repro.py --control
