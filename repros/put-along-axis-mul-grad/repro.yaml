title: The gradient of put_along_axis with reduce="mul" is wrong at a zero factor
source: https://github.com/PaddlePaddle/Paddle/pull/79717
bug:
  - {assertion: "base.grad"}
control: repro.py --control
