title: The backward pass of GroupNorm fails when its input needs no gradient
source: https://github.com/PaddlePaddle/Paddle/issues/54244
differs: >-
  The thread finds the fault in the GPU kernel. Here it is the CPU kernel that fails.
bug:
  - {signal: SIGSEGV, frames: [GroupNormGrad]}
  - {exception: ValueError, message: Required tensor shall not be nullptr}
control: repro.py --control
