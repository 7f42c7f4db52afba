title: Indexing a 0-D tensor with a 0-D boolean crashes
source: https://github.com/PaddlePaddle/Paddle/issues/69602
reported: {device: cpu}
differs: >-
  A maintainer answered that this use was not supported yet. The script accepts a clean error.
bug:
  - {signal: SIGSEGV, frames: [__getitem__, "value[mask]"]}
control: repro.py --control
