title: to_static raises SyntaxError for an annotated assignment inside an if
source: https://github.com/PaddlePaddle/Paddle/pull/62947
bug:
  - {exception: SyntaxError, message: "annotated name 'y' can't be nonlocal"}
control: repro.py --control
