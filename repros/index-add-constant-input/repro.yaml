title: The backward pass of index_add fails when only the added values need a gradient
source: https://github.com/PaddlePaddle/Paddle/issues/63937
bug:
  - {exception: ValueError, message: Required tensor shall not be nullptr}
control: repro.py --control
