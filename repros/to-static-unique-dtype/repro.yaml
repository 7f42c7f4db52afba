title: Under to_static, the result of unique on integers is taken to be float32
source: https://github.com/PaddlePaddle/Paddle/issues/78872
reported: {release: 3.3.0, device: cpu}
bug:
  - {exception: ValueError, message: The type of data we are trying to retrieve}
control: repro.py --control
