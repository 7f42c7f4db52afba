title: paddle_trainer --job=test segfaults at exit when train_list is set
source: https://github.com/PaddlePaddle/Paddle/issues/1350
reported: {platform: linux-x86_64}
differs: >-
  The report, of February 2017, names no release; the bug is in 0.9.0, and its fix is in 0.10.0.
  The reporter ran the sequence tagging demo through the `paddle` launcher. Here paddle_trainer
  itself runs one softmax layer on four samples, and writes no predictions.
bug:
  - {signal: SIGSEGV, frames: [DoubleBuffer, PyDataProvider2]}
run: repro.sh
control: repro.sh --control
lanes: [legacy]
