title: angle turns a real NaN into zero
source: https://github.com/PaddlePaddle/Paddle/issues/73199
reported: {device: gpu}
bug:
  - {assertion: "phase.numpy(), np.angle(x)"}
control: repro.py --control
