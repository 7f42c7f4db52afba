title: Converting a Conv1D model for Arm crashes in the sparse convolution pass
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/9263
bug:
  - {signal: SIGSEGV, frames: [SparseConvDetectPass]}
lanes: [lite]
control: repro.py --control
