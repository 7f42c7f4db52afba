title: The gradient of Tensor.unfold is not summed over overlapping windows
source: https://github.com/PaddlePaddle/Paddle/pull/79748
bug:
  - {assertion: "signal.grad.numpy(), want"}
control: repro.py --control
