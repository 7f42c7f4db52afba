title: logaddexp of two equal infinities is NaN
source: https://github.com/PaddlePaddle/Paddle/issues/79462
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "total.numpy(), np.logaddexp(x, y)"}
control: repro.py --control
