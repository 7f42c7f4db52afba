title: floor_divide rounds a negative quotient towards zero
source: https://github.com/PaddlePaddle/Paddle/issues/46379
reported: {device: cpu}
bug:
  - {assertion: "quotient.numpy(), x // y"}
control: repro.py --control
