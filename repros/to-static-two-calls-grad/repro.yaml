title: Two calls of a to_static layer swap their saved inputs in the backward pass
source: https://github.com/PaddlePaddle/Paddle/issues/43645
bug:
  - {assertion: "layer.weight.gradient(), [32.0]"}
control: repro.py --control
