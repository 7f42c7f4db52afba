title: The result of a batched slogdet can't be unpacked under to_static
source: https://github.com/PaddlePaddle/Paddle/issues/79236
bug:
  - {exception: ValueError, message: too many values to unpack}
  - {exception: ValueError, message: not enough values to unpack}
control: repro.py --control
