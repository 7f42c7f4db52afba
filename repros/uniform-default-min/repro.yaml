title: uniform gives no negative numbers by default
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "values.min() < 0"}
control: repro.py --control
