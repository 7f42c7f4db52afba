title: The gradient of einsum is wrong when the summed label is broadcast
source: https://github.com/PaddlePaddle/Paddle/pull/74303
bug:
  - {assertion: "assert_allclose(a.grad.numpy()"}
  - {exception: RuntimeError, message: "Tensor's dimension is out of bound"}
control: repro.py --control
