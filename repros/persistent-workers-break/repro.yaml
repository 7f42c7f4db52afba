title: Persistent DataLoader workers fail after an epoch is left early
source: https://github.com/PaddlePaddle/Paddle/issues/48964
reported: {device: gpu}
bug:
  - {exception: IndexError, message: pop from empty list}
  - {assertion: assert not wrong}
control: repro.py --control
