"""matmul of a 4-D tensor and a transposed 3-D weight should have a gradient.

The forward pass works, and the backward pass raises a dimension error.
"""

import numpy as np
import paddle
import sys

data = np.random.RandomState(0).rand(6, 5, 3, 8).astype("float32")
weight = paddle.to_tensor(np.ones([5, 2, 8], "float32"), stop_gradient=False)
right = weight.tile([6, 1, 1, 1]) if "--control" in sys.argv else weight
paddle.matmul(paddle.to_tensor(data), right, transpose_y=True).sum().backward()
want = np.broadcast_to(data.sum((0, 2))[:, None, :], (5, 2, 8))
np.testing.assert_allclose(np.array(weight.grad), want, rtol=1e-4)
