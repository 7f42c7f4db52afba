title: AdamW ignores the weight_decay of a parameter group
source: https://github.com/PaddlePaddle/Paddle/pull/43013
bug:
  - {assertion: "assert_allclose(weight.numpy()"}
control: repro.py --control
