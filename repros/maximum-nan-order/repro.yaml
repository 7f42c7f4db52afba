title: maximum drops a NaN in its first operand, and keeps one in its second
source: https://github.com/PaddlePaddle/Paddle/issues/73693
reported: {device: gpu}
bug:
  - {assertion: "forward, swapped"}
control: repro.py --control
