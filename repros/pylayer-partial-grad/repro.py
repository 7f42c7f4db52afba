"""paddle.grad should pass through a PyLayer of which only one output is used.

The copy that it makes of the backward node lacks the outputs' metadata, and the process crashes.
"""

import numpy as np
import paddle
import sys


class Split(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x * 2, x * 3

    @staticmethod
    def backward(ctx, doubled, tripled):
        return doubled * 2 + tripled * 3


x = paddle.to_tensor([1.0], stop_gradient=False)
doubled, tripled = Split.apply(x)
loss = doubled + 0 * tripled if "--control" in sys.argv else doubled * 1
(grad,) = paddle.grad(loss, x)
np.testing.assert_allclose(grad.numpy(), [2.0])
