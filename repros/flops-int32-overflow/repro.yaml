title: paddle.flops overflows for a large model
source: https://github.com/PaddlePaddle/Paddle/issues/33481
reported: {release: "2.1.0"}
differs: >-
  The report counts a ResNet-50. Here it is one linear layer.
bug:
  - {assertion: "counted == rows * 1024 * 1024"}
control: repro.py --control
