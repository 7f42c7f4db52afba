title: Converting a Conv1D model for Arm crashes in the sparse convolution pass
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/9263
differs: >-
  The report converts a larger model, with a kernel of width 5, on an Arm board. This one is a
  single layer of width 1, converted for Arm on x86.
bug:
  - {signal: SIGSEGV, frames: [SparseConvDetectPass]}
lanes: [lite]
control: repro.py --control
