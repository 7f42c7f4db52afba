title: full_like turns the largest int64 into the smallest
source: https://github.com/PaddlePaddle/Paddle/issues/78093
bug:
  - {assertion: "filled.numpy().tolist() == [value, value]"}
control: repro.py --control
