title: logcumsumexp drops a leading NaN
source: https://github.com/PaddlePaddle/Paddle/issues/79349
reported: {release: "3.3.1", device: cpu}
bug:
  - {assertion: "assert_allclose(got, want"}
control: repro.py --control
