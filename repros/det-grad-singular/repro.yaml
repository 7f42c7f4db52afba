title: One singular matrix zeroes the gradient of det for its whole batch
source: https://github.com/PaddlePaddle/Paddle/pull/74179
differs: >-
  The pull request describes the zero gradient of a singular matrix. The script adds a regular one
  to the batch.
bug:
  - {assertion: "x.grad.numpy(), cofactors"}
control: repro.py --control
