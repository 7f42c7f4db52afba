title: sinc turns NaN into one
source: https://github.com/PaddlePaddle/Paddle/issues/79348
reported: {release: 3.3.1, device: cpu}
differs: >-
  The report also has infinite inputs, which give 1 as well.
bug:
  - {assertion: "result.numpy(), np.sinc(x)"}
control: repro.py --control
