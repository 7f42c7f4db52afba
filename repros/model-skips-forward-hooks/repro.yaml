title: paddle.Model skips the forward hooks of its network
source: https://github.com/PaddlePaddle/Paddle/issues/47000
differs: >-
  The report points at the source and has no script.
bug:
  - {assertion: "assert_array_equal(got, data * 2)"}
control: repro.py --control
