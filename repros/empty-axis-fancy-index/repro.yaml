title: Indexing an axis of length zero crashes or is accepted
source: https://github.com/PaddlePaddle/Paddle/pull/78453
bug:
  - {assertion: "out-of-range rows were accepted"}
  - {signal: SIGSEGV, frames: [IndexElementwiseGet]}
control: repro.py --control
