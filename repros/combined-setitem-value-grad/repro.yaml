title: Assigning through a slice and a list loses the value's gradient
source: https://github.com/PaddlePaddle/Paddle/pull/68790
bug:
  - {assertion: "patch.grad is not None"}
control: repro.py --control
