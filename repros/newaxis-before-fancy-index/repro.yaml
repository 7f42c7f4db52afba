title: None ahead of an index tensor binds it to the wrong axis
source: https://github.com/PaddlePaddle/Paddle/pull/79716
bug:
  - {assertion: "cube[None, :, pick]"}
control: repro.py --control
