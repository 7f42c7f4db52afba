title: to_tensor turns a list of bfloat16 tensors into values near zero
source: https://github.com/PaddlePaddle/Paddle/pull/76000
reported: {device: gpu}
bug:
  - {assertion: "assert_array_equal(got, [3.0, 8.0])"}
control: repro.py --control
