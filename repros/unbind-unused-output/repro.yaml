title: The backward pass of unbind crashes when an output is unused
source: https://github.com/PaddlePaddle/Paddle/issues/54076
reported: {device: gpu}
bug:
  - {signal: SIGSEGV, frames: ["experimental::stack", UnbindGradNode]}
control: repro.py --control
