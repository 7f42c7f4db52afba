title: abs has no CPU kernel for float16, which its documentation lists
source: https://github.com/PaddlePaddle/Paddle/issues/78466
reported: {release: 3.2.0, device: cpu}
differs: >-
  The report is from Windows, and names more operators.
bug:
  - {exception: RuntimeError, message: "of kernel `abs` is not registered"}
  - {exception: RuntimeError, message: Operator abs does not have kernel}
control: repro.py --control
