title: to_static aborts when the function builds an operator in another Program
source: https://github.com/PaddlePaddle/Paddle/issues/79239
reported: {release: 3.3.1}
differs: >-
  The script accepts a clean error, as the report does.
bug:
  - {signal: SIGABRT, frames: ["Block::pop_back"]}
control: repro.py --control
