title: The gradient of prod is NaN at a factor of zero
source: https://github.com/PaddlePaddle/Paddle/pull/64127
differs: >-
  The pull request turns on the composite gradient, and fixes that. The script uses the default
  kernel.
bug:
  - {assertion: "grad.numpy(), [3 * middle, 6.0, 2 * middle]"}
control: repro.py --control
