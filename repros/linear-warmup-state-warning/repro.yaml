title: LinearWarmup warns of unused values when it loads its own state
source: https://github.com/PaddlePaddle/Paddle/issues/65194
reported: {release: "2.6.1"}
bug:
  - {assertion: "not complaints"}
control: repro.py --control
