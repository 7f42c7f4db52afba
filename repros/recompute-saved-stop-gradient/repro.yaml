title: Non-reentrant recompute resets stop_gradient on the tensors that a PyLayer saves
source: https://github.com/PaddlePaddle/Paddle/issues/62979
differs: >-
  The report uses a matmul in a stack of layers. The script uses one square.
bug:
  - {assertion: "flags == [False]"}
control: repro.py --control
