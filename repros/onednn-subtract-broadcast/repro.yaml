title: oneDNN gets signs wrong when it subtracts a row from a column
source: https://github.com/PaddlePaddle/Paddle/pull/46049
reported: {device: cpu}
bug:
  - {assertion: "assert_allclose(got, want"}
control: repro.py --control
