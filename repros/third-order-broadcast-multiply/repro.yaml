title: Back-propagating a second derivative through a broadcast multiply corrupts the heap
source: https://github.com/PaddlePaddle/Paddle/issues/54742
reported: {device: gpu}
differs: >-
  The report sees a shape error on a GPU. On the CPU the same computation writes past a buffer.
bug:
  - {signal: SIGABRT, message: heap corruption}
control: repro.py --control
