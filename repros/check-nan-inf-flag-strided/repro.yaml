title: FLAGS_check_nan_inf reports NaN in a view that holds none
source: https://github.com/PaddlePaddle/Paddle/pull/79748
differs: >-
  The pull request shows the scan with as_strided; a column of a matrix is the same kind of view.
bug:
  - {exception: RuntimeError, message: "There are NAN or INF"}
control: repro.py --control
