title: Under to_static, "and" runs its right-hand side after a false tensor
source: https://github.com/PaddlePaddle/Paddle/issues/50365
bug:
  - {assertion: "flags.numpy(), [0]"}
control: repro.py --control
