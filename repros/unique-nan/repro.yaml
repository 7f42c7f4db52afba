title: unique loses elements when its input holds NaN
source: https://github.com/PaddlePaddle/Paddle/issues/73692
reported: {device: cpu}
bug:
  - {assertion: "counts.numpy().sum() == data.size"}
control: repro.py --control
