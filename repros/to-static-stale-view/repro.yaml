title: Under to_static, a view misses an assignment to its base
source: https://github.com/PaddlePaddle/Paddle/issues/79127
reported: {device: cpu}
differs: >-
  The base is an intermediate result, not the input. The script accepts a clean error.
bug:
  - {assertion: "out.numpy(), expected"}
control: repro.py --control
