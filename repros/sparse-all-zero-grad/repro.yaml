title: A sparse tensor with no stored element gets no gradient
source: https://github.com/PaddlePaddle/Paddle/issues/51537
reported: {device: cpu}
bug:
  - {assertion: "x.grad is not None"}
control: repro.py --control
