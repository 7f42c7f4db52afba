title: A 2-D mask after an index tensor selects along one axis only
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "assert_array_equal(got.numpy(), cube[rows, mask])"}
control: repro.py --control
