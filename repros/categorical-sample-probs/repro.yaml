title: Categorical samples with other probabilities than it states
source: https://github.com/PaddlePaddle/Paddle/issues/54733
differs: >-
  The report points at the source. Here the samples are counted.
bug:
  - {assertion: "assert_allclose(drawn, stated"}
control: repro.py --control
