title: Pooling with ceil_mode adds a window outside the input
source: https://github.com/PaddlePaddle/Paddle/issues/51542
reported: {device: cpu}
bug:
  - {assertion: "assert_array_equal(pooled[0, 0]"}
control: repro.py --control
