title: to_static fails on a plain Python loop with a break
source: https://github.com/PaddlePaddle/Paddle/issues/40645
reported: {release: 2.2.2, platform: linux-x86_64, device: gpu}
differs: >-
  The report saves the layer with jit.save. The script only calls it.
bug:
  - {exception: TypeError, message: "argument after * must be an iterable"}
control: repro.py --control
