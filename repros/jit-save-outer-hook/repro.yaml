title: jit.save drops the forward hooks of the outermost layer
source: https://github.com/PaddlePaddle/Paddle/pull/42273
differs: >-
  The pull request gives no model. This one is built from its description.
bug:
  - {assertion: "assert_allclose(paddle.jit.load"}
control: repro.py --control
