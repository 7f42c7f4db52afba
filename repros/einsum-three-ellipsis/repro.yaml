title: einsum rejects three operands written as ellipses
source: https://github.com/PaddlePaddle/Paddle/issues/63927
bug:
  - {exception: ValueError, message: does not contain the correct number of indices}
control: repro.py --control
