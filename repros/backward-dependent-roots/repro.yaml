title: autograd.backward fails when one of its tensors is computed from another
source: https://github.com/PaddlePaddle/Paddle/pull/72816
bug:
  - {exception: SystemError, message: Unable to find next node in the GradTensorHolder}
control: repro.py --control
