title: A reversed strided_slice is wrong when its end is far below zero
source: https://github.com/PaddlePaddle/Paddle/issues/43375
reported: {release: "2.3", device: cpu}
bug:
  - {assertion: "values[-1:end:-1]"}
control: repro.py --control
