title: recompute drops a parameter's Python attributes when it runs the function again
source: https://github.com/PaddlePaddle/Paddle/issues/70508
reported: {device: gpu}
differs: >-
  The report looks for main_grad in the backward of a PyLayer. The script looks in the function
  itself.
bug:
  - {assertion: "all(seen)"}
control: repro.py --control
