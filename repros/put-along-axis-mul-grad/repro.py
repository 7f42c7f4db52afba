"""The gradient of a product with respect to one factor should be the other factor.

put_along_axis with reduce="mul" gets it wrong where a factor is zero.
"""

import numpy as np
import paddle
import sys


def gradients(left, right):
    base = paddle.to_tensor([left], stop_gradient=False)
    factors = paddle.to_tensor([right], stop_gradient=False)
    paddle.put_along_axis(base, paddle.to_tensor([[0, 1]]), factors, 1, "mul").sum().backward()
    return base.grad.numpy()[0].tolist(), factors.grad.numpy()[0].tolist()


if gradients([2.0, 3.0], [5.0, 4.0]) != ([5.0, 4.0], [2.0, 3.0]):
    sys.exit(77)  # This release has no gradient for reduce="mul", whatever the factors.

zero = 1.0 if "--control" in sys.argv else 0.0
left, right = [zero, 3.0], [5.0, zero]
np.testing.assert_array_equal(gradients(left, right), (right, left))
