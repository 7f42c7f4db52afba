title: The backward pass of grid_sampler crashes when the image needs no gradient
source: https://github.com/PaddlePaddle/Paddle/issues/17919
reported: {release: "1.4", device: gpu}
differs: >-
  The report's stack is from a GPU; it says that the CPU fails too. The trigger is inferred.
bug:
  - {signal: SIGSEGV, frames: [GridSampleGrad]}
  - {exception: RuntimeError, message: "No Output(X@GRAD) found for grid_sampler"}
control: repro.py --control
