title: float() of a bfloat16 tensor returns its bit pattern
source: https://github.com/PaddlePaddle/Paddle/pull/55568
bug:
  - {assertion: "number == 1.5"}
control: repro.py --control
