title: The oneDNN fusion of scale and matmul removes a value that is still read
source: https://github.com/PaddlePaddle/Paddle/pull/43089
differs: >-
  The pull request gives no model. This one is built from its description.
bug:
  - {exception: ValueError, message: Operator used to determine kernel data type is empty}
control: repro.py --control
