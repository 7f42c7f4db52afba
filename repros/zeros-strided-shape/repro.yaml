title: zeros misreads a shape that is a strided view
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "list(zeros.shape) == [2, 3]"}
control: repro.py --control
