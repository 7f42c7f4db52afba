title: The gradient of pow at a zero base and a zero exponent is NaN
source: https://github.com/PaddlePaddle/Paddle/issues/45054
differs: >-
  The maintainers judged the NaN to be no bug, though later releases return 0.
bug:
  - {assertion: "np.array(base.grad), [0.0, 0.0]"}
control: repro.py --control
