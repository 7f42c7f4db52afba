title: Assigning through a slice and a list loses the value's gradient
source: https://github.com/PaddlePaddle/Paddle/pull/68790
bug:
  - {assertion: the gradient of the assigned value was dropped}
control: repro.py --control
