title: strided_slice returns data for a range past the end of the axis
source: https://github.com/PaddlePaddle/Paddle/issues/53451
reported: {release: "2.4.1"}
bug:
  - {assertion: "list(part.shape) == want"}
control: repro.py --control
