title: The gradient of put_along_axis with reduce="mul" is wrong at a zero factor
source: https://github.com/PaddlePaddle/Paddle/pull/79717
bug:
  - {assertion: "gradients(left, right), (right, left)"}
control: repro.py --control
