title: Assigning a number through t[:, mask] applies the mask to the first axis
source: scan of 3.0.0 against 3.1.1
bug:
  - {assertion: "assert_array_equal(t.numpy(), want)"}
control: repro.py --control
