title: isin accepts boolean tensors in eager mode but not under to_static
source: https://github.com/PaddlePaddle/Paddle/issues/79160
bug:
  - {exception: TypeError, message: "The data type of 'x' in isin must be"}
control: repro.py --control
