title: A Sequential of named layers can't be iterated over
source: https://github.com/PaddlePaddle/Paddle/pull/39372
bug:
  - {exception: KeyError, frames: ["__getitem__"]}
control: repro.py --control
