title: sparse_coo_tensor fails on a shape given as a tuple
source: https://github.com/PaddlePaddle/Paddle/pull/49103
bug:
  - {exception: TypeError, message: not supported between instances of}
control: repro.py --control
