title: numpy() on a sparse tensor crashes
source: https://github.com/PaddlePaddle/Paddle/issues/46642
reported: {device: gpu}
differs: >-
  The maintainers judged this no bug, since sparse tensors don't support numpy(). The script
  accepts a clean error.
bug:
  - {signal: SIGSEGV, frames: ["tensor.numpy()"]}
control: repro.py --control
