title: to_tensor with dtype bfloat16 takes the numbers for bit patterns
source: https://github.com/PaddlePaddle/Paddle/issues/53068
reported: {device: gpu}
bug:
  - {assertion: "numpy(), [2.0, 96.0]"}
control: repro.py --control
