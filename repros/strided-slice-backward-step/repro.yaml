title: strided_slice with a step below -1 picks the wrong elements
source: https://github.com/PaddlePaddle/Paddle/pull/34205
bug:
  - {assertion: "values[6:0:step]"}
control: repro.py --control
