title: conv2d in NHWC crashes when the dilated kernel is larger than the input
source: https://github.com/PaddlePaddle/Paddle/issues/76955
reported: {device: cpu}
differs: >-
  The report uses a development build of 3.3.0. The shapes here are smaller ones of the same kind.
bug:
  - {signal: SIGFPE, frames: [Transpose]}
  - {signal: SIGFPE, frames: [Conv]}
control: repro.py --control
