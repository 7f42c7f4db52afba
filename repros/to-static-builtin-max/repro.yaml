title: Under to_static, Python's max of two tensors ignores their values
source: https://github.com/PaddlePaddle/PaddleNLP/pull/8869
differs: >-
  The pull request works around the bug in a model, and has no example. The script accepts a clean
  error.
bug:
  - {assertion: "results, [[2.0], [2.0]]"}
control: repro.py --control
