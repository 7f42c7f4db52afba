"""lu_unpack should give its input a gradient when the loss uses L and not U.

The backward pass reads a gradient of U that does not exist, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

packed = paddle.to_tensor([[4.0, 3.0], [0.5, 2.0]], stop_gradient=False)
pivots = paddle.to_tensor([1, 2], "int32")
_, lower, upper = paddle.linalg.lu_unpack(packed, pivots)
loss = lower + 0 * upper if "--control" in sys.argv else lower
loss.sum().backward()
np.testing.assert_array_equal(packed.grad.numpy(), [[0, 0], [1, 0]])
