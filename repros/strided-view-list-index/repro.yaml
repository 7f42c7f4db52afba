title: A list index picks the wrong element of a step-sliced view
source: https://github.com/PaddlePaddle/Paddle/pull/75635
bug:
  - {assertion: "values[::7][[-1]]"}
control: repro.py --control
