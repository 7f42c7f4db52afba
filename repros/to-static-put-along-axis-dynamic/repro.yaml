title: put_along_axis rejects values of dynamic length under to_static
source: https://github.com/PaddlePaddle/Paddle/pull/79288
differs: >-
  The report reaches put_along_axis through scatter_reduce, with values from bincount.
bug:
  - {exception: RuntimeError, message: Size does not match at dimension}
control: repro.py --control
