title: paddle.grad crashes on a PyLayer with an output that gets no gradient
source: https://github.com/PaddlePaddle/community/pull/1401
reported: {device: cpu}
differs: >-
  The source describes the bug and its fix without code, and speaks of outputs that are not
  differentiable. The script leaves one output unused.
bug:
  - {signal: SIGSEGV, frames: [GradNodePyLayer]}
control: repro.py --control
