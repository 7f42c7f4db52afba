"""A trainable value assigned into a constant tensor should get its gradient.

When the index mixes a slice with a list, it gets none.
"""

import numpy as np
import paddle
import sys

canvas = paddle.to_tensor(np.zeros([3, 4], "float32"))
patch = paddle.to_tensor(np.ones([2, 2], "float32"), stop_gradient=False)
if "--control" in sys.argv:
    canvas[1:, ::3] = patch
else:
    canvas[1:, [0, 3]] = patch
(canvas * 5).sum().backward()
assert patch.grad is not None, "the gradient of the assigned value was dropped"
np.testing.assert_array_equal(np.array(patch.grad), np.full([2, 2], 5.0))
