title: A complex number divided by infinity is NaN
source: https://github.com/PaddlePaddle/Paddle/issues/73219
reported: {release: 3.0.0, device: cpu}
differs: >-
  The report's divisor is a float64, which Paddle promotes to a complex number.
bug:
  - {assertion: "quotient.numpy(), x / y"}
control: repro.py --control
