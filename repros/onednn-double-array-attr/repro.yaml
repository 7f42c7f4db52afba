title: oneDNN inference fails on a model that upsamples by a scale factor
source: https://github.com/PaddlePaddle/Paddle/issues/79749
reported: {release: "3.3.1", device: cpu}
differs: >-
  The report uses the C++ library on Windows. Here a two-layer model raises the same error through
  Python.
bug:
  - {exception: NotImplementedError, message: ConvertPirAttribute2RuntimeAttribute not support}
control: repro.py --control
