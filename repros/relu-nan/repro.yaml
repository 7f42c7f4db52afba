title: relu turns NaN into zero
source: https://github.com/PaddlePaddle/Paddle/issues/79351
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "activated.numpy(), np.maximum(x, 0)"}
control: repro.py --control
