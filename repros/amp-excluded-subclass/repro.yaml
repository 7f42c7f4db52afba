title: amp.decorate casts a subclass of an excluded layer
source: https://github.com/PaddlePaddle/Paddle/pull/57903
differs: >-
  The pull request has no example. The trigger is inferred from its fix, which compares with
  isinstance.
bug:
  - {assertion: "model[1].weight.dtype == paddle.float32"}
control: repro.py --control
