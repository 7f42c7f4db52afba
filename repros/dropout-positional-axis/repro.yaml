title: Dropout silently takes a positional axis for inplace
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "(dropped == dropped[0]).all()"}
control: repro.py --control
