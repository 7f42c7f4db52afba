title: A Sequential can't be indexed by a layer's name
source: https://github.com/PaddlePaddle/Paddle/issues/32453
bug:
  - {exception: TypeError, message: not supported between instances of 'str' and 'int'}
control: repro.py --control
