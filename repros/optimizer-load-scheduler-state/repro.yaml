title: Adam fails after loading a state that holds only its scheduler
source: https://github.com/PaddlePaddle/Paddle/pull/33984
bug:
  - {exception: AssertionError, message: Optimizer set error}
control: repro.py --control
