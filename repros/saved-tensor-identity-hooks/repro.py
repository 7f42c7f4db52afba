"""Hooks that return a saved tensor unchanged should leave the gradients as they are.

The backward pass crashes.
"""

import numpy as np
import paddle
import sys


def pack(tensor):
    return tensor.numpy() if "--control" in sys.argv else tensor


def unpack(packed):
    return paddle.to_tensor(packed) if "--control" in sys.argv else packed


x = paddle.to_tensor(np.ones([2, 2], "float32"), stop_gradient=False)
twos = paddle.nn.initializer.Constant(2.0)
weight = paddle.create_parameter([2, 2], "float32", default_initializer=twos)
with paddle.autograd.saved_tensors_hooks(pack, unpack):
    hidden = paddle.matmul(x, weight)
    loss = (hidden * hidden).sum()
loss.backward()
np.testing.assert_array_equal(x.grad.numpy(), np.full([2, 2], 32.0))
