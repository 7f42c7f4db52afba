title: The backward pass of recompute fails when the function also returns None
source: https://github.com/PaddlePaddle/Paddle/issues/62957
differs: >-
  The report wraps an attention layer. The script wraps a square.
bug:
  - {exception: OSError, message: "AssertionError: <EMPTY MESSAGE>"}
control: repro.py --control
