title: A static batch_norm can't be trained on an input that needs no gradient
source: https://github.com/PaddlePaddle/Paddle/issues/25686
reported: {release: "1.8.3", device: gpu}
differs: >-
  The report changes a ResNet in PaddleDetection. Here the program is one batch_norm.
bug:
  - {exception: RuntimeError, message: found for BatchNormGrad operator}
  - {exception: EnforceNotMet, frames: ["BatchNormGradOp::InferShape"]}
control: repro.py --control
