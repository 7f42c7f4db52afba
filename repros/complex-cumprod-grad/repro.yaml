title: The gradient of a complex cumprod has a wrong imaginary part
source: https://github.com/PaddlePaddle/Paddle/pull/60821
reported: {device: cpu}
differs: >-
  The pull request adds complex square and reciprocal. Its review describes this bug, which it
  also fixes.
bug:
  - {assertion: "grad.numpy(), np.conj([1 + b, 2])"}
control: repro.py --control
