title: A program that merges gradients can't be cloned for testing
source: https://github.com/PaddlePaddle/Paddle/issues/43571
reported: {device: gpu}
differs: >-
  The report merges gradients in a distributed run with mixed precision. Here the optimizer is used
  directly.
bug:
  - {exception: RuntimeError, message: The origin sub block id is not found}
control: repro.py --control
