title: The backward pass of a broadcast matmul with transpose_y raises
source: https://github.com/PaddlePaddle/Paddle/issues/75020
bug:
  - {exception: ValueError, message: Input dimension size should be equal to}
control: repro.py --control
