title: Backward crashes when saved_tensors_hooks return their argument
source: https://github.com/PaddlePaddle/Paddle/issues/69392
reported: {device: gpu}
bug:
  - {signal: SIGSEGV, frames: ["TensorWrapper::recover"]}
control: repro.py --control
