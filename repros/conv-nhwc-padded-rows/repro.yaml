title: The gradient of a padded conv2d_transpose is wrong in NHWC
source: https://github.com/PaddlePaddle/Paddle/pull/75141
reported: {device: cpu}
bug:
  - {assertion: "assert_allclose(got, want"}
control: repro.py --control
