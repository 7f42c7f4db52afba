title: CosineAnnealingDecay resumes from last_epoch at the wrong rate
source: https://github.com/PaddlePaddle/Paddle/issues/43004
reported: {release: "2.2.2"}
differs: >-
  The report compares get_lr() on a long curve. Here the curve is short, so the error is large.
bug:
  - {assertion: "assert_allclose(scheduler(), 0.5)"}
control: repro.py --control
