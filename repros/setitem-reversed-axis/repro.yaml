title: Assigning a tensor to t[::-1] raises
source: scan of 2.0.2 against 2.1.3
bug:
  - {exception: ValueError, message: When step < 0}
control: repro.py --control
