title: The backward pass of stack crashes when one of its inputs needs no gradient
source: https://github.com/PaddlePaddle/Paddle/issues/31633
differs: >-
  The report is a tree model. Only the trigger that a maintainer found in it is kept.
bug:
  - {signal: SIGSEGV, frames: [StackGrad]}
control: repro.py --control
