title: The second row of an empty index matrix can't be used as an index
source: https://github.com/PaddlePaddle/Paddle/issues/76194
bug:
  - {exception: ValueError, message: The size of Holder is not enough to store the Tensor}
control: repro.py --control
