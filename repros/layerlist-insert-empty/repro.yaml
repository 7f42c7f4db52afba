title: LayerList.insert fails on an empty list
source: https://github.com/PaddlePaddle/Paddle/issues/71224
bug:
  - {exception: AssertionError, message: index should be an integer in range}
control: repro.py --control
