title: Two Nones after an ellipsis put an axis in the wrong place
source: https://github.com/PaddlePaddle/Paddle/pull/37400
bug:
  - {assertion: "got.shape == [3, 1, 5, 1]"}
control: repro.py --control
