title: Executor.run can't fetch a variable by name
source: https://github.com/PaddlePaddle/Paddle/issues/77193
reported: {release: "3.2.2"}
bug:
  - {exception: ValueError, message: we can only get name of Value}
control: repro.py --control
