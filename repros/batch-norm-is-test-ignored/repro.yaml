title: BatchNorm uses the batch's statistics although is_test is set
source: scan of 2.6.2 against 3.0.0
bug:
  - {assertion: "normalised.numpy(), values"}
control: repro.py --control
