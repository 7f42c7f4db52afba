title: A boolean tensor compares equal to 2
source: scan of 2.6.2 against 3.0.0
bug:
  - {assertion: "equal.numpy(), flags == number"}
control: repro.py --control
