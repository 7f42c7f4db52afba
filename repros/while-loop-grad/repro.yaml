title: while_loop gives a loop variable the wrong gradient
source: https://github.com/PaddlePaddle/Paddle/pull/27814
bug:
  - {assertion: "assert_allclose(slope, [8.0])"}
control: repro.py --control
