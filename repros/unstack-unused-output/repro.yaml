title: The backward pass of unstack crashes when an output is unused
source: https://github.com/PaddlePaddle/Paddle/pull/79343
bug:
  - {signal: SIGSEGV, frames: [UnStackGrad]}
  - {signal: SIGSEGV, frames: [PrepareData, UnstackGradNode]}
control: repro.py --control
