title: Average pooling divides by the wrong count when its padding is asymmetric
source: https://github.com/PaddlePaddle/Paddle/issues/54404
reported: {release: "2.4.2"}
bug:
  - {assertion: "assert_allclose(pooled"}
control: repro.py --control
