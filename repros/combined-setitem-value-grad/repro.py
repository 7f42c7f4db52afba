"""A trainable value assigned into a constant tensor should get its gradient.

When the index mixes a slice with a list, it gets none.
"""

import numpy as np
import paddle
import sys


def gradient_through(columns):
    canvas = paddle.to_tensor(np.zeros([3, 4], "float32"))
    patch = paddle.to_tensor(np.ones([2, 2], "float32"), stop_gradient=False)
    canvas[1:, columns] = patch
    (canvas * 5).sum().backward()
    return patch.grad


if gradient_through(slice(0, 4, 3)) is None:
    sys.exit(77)  # This release passes no gradient through any assignment.

gradient = gradient_through(slice(0, 4, 3) if "--control" in sys.argv else [0, 3])
assert gradient is not None, "the gradient of the assigned value was dropped"
np.testing.assert_array_equal(gradient.numpy(), np.full([2, 2], 5.0))
