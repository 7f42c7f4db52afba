title: The backward pass of linalg.solve crashes when only the matrix needs a gradient
source: https://github.com/PaddlePaddle/Paddle/issues/52836
reported: {device: gpu}
differs: >-
  The report has only a stack, from a GPU. The trigger is inferred from it.
bug:
  - {signal: SIGSEGV, frames: [SolveGradKernel]}
  - {signal: SIGSEGV, frames: ["PreparedOp::Run", "BasicEngine::Execute"]}
control: repro.py --control
