title: Assigning to a slice gives wrong gradients under to_static
source: https://github.com/PaddlePaddle/Paddle/pull/53682
reported: {device: gpu}
differs: >-
  The example in the pull request builds a static program. The script uses to_static.
bug:
  - {assertion: "[10.0, 2.0, 2.0]"}
control: repro.py --control
