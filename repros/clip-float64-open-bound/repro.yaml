title: clip with only a lower bound caps a float64 at the largest float32
source: https://github.com/PaddlePaddle/Paddle/pull/73492
differs: >-
  The pull request names the cause and has no example.
bug:
  - {assertion: "clipped.numpy(), [0.0, large]"}
control: repro.py --control
