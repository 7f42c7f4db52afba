title: to_static keeps the old value of a global when it converts a function again
source: https://github.com/PaddlePaddle/Paddle/pull/51866
differs: >-
  The pull request says that globals are captured only once, and has no example.
bug:
  - {assertion: "out.numpy(), [5.0, 5.0]"}
control: repro.py --control
