title: erfinv is infinite outside its domain
source: https://github.com/PaddlePaddle/Paddle/issues/79460
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "inverse.numpy(), expected"}
control: repro.py --control
