title: backward from the result of an in-place operation gives too large a gradient
source: https://github.com/PaddlePaddle/Paddle/pull/37420
bug:
  - {assertion: "x.grad.numpy(), 3 / np.cosh(3 * values)"}
control: repro.py --control
