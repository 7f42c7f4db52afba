title: equal takes floats that are less than 1e-8 apart for equal
source: https://github.com/PaddlePaddle/Paddle/issues/60489
reported: {release: 2.5.1, device: cpu}
bug:
  - {assertion: "not paddle.equal(small, large)"}
control: repro.py --control
