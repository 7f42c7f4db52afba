title: Assigning to a slice that starts past the end raises
source: scan of 2.1.3 against 2.2.2
bug:
  - {exception: ValueError, message: "When step > 0, end should be greater than start"}
control: repro.py --control
