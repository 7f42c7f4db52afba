title: hypot overflows although its result is in range
source: https://github.com/PaddlePaddle/Paddle/issues/79620
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "paddle.hypot(x, y).numpy(), [5 * unit]"}
control: repro.py --control
