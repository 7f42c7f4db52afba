title: The gradient of pow at a zero base and a zero exponent is NaN
source: https://github.com/PaddlePaddle/Paddle/issues/45054
differs: >-
  The maintainers judged the NaN to be no bug, though later releases return 0.
bug:
  - {assertion: "base.grad"}
control: repro.py --control
