title: DataLoader hangs when a batch can't be collated
source: https://github.com/PaddlePaddle/Paddle/issues/40127
differs: >-
  Ragged rows stand in for the report's PIL images, which can't be batched either.
bug:
  - {timeout: true}
timeout: 10
control: repro.py --control
