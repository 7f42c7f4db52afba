title: cast_ on a reshaped tensor garbles the tensor that it came from
source: https://github.com/PaddlePaddle/Paddle/issues/72654
reported: {release: 3.0.0, device: cpu}
bug:
  - {assertion: "original.numpy(), [0, 1, 2, 3]"}
control: repro.py --control
