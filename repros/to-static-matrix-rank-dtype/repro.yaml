title: Under to_static, the result of matrix_rank is taken to have the matrix's dtype
source: https://github.com/PaddlePaddle/Paddle/issues/79235
reported: {release: 3.3.1}
bug:
  - {exception: ValueError, message: The type of data we are trying to retrieve}
control: repro.py --control
