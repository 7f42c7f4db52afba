title: Assigning to a LayerList at a negative index adds a layer
source: https://github.com/PaddlePaddle/Paddle/issues/30058
differs: >-
  The report is about negative indices in general. Here one is assigned to, which fails silently.
bug:
  - {assertion: "list(layers) == [first, new]"}
control: repro.py --control
