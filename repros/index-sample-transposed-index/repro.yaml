title: index_sample ignores the strides of a transposed index
source: scan of 2.5.2 against 2.6.2
bug:
  - {assertion: "taken.numpy(), np.take_along_axis"}
control: repro.py --control
