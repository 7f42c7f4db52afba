title: A slice that starts before the axis wraps round twice
source: https://github.com/PaddlePaddle/Paddle/pull/30003
bug:
  - {assertion: "values[start:2]"}
control: repro.py --control
