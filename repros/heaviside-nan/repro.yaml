title: heaviside turns NaN into zero
source: https://github.com/PaddlePaddle/Paddle/issues/79459
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "step.numpy(), np.heaviside(x, at_zero)"}
control: repro.py --control
