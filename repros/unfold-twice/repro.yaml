title: Tensor.unfold fails on the result of another unfold
source: https://github.com/PaddlePaddle/Paddle/issues/60672
bug:
  - {exception: ValueError, message: Resize is only supported for contiguous Tensor}
control: repro.py --control
