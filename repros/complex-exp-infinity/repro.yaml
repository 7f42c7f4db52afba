title: exp of a complex infinity on the real axis has a NaN imaginary part
source: https://github.com/PaddlePaddle/Paddle/issues/79463
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "result.imag, [0.0]"}
control: repro.py --control
