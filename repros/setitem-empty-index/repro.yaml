title: Assigning through an empty index tensor fails
source: https://github.com/PaddlePaddle/Paddle/pull/77481
differs: >-
  The pull request describes a segmentation fault. On the CPU the same call raises a null-pointer
  error.
bug:
  - {exception: ValueError, message: The pointer p_index is nullptr}
control: repro.py --control
