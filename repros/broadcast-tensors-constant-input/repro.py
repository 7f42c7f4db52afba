"""broadcast_tensors should give one input its gradient when another needs none.

The backward pass crashes, and so does that of the distributions that call it, such as Cauchy.
Found by a scan.
"""

import numpy as np
import paddle
import sys

value = paddle.to_tensor([[1.0], [2.0]], stop_gradient=False)
scale = paddle.to_tensor([[1.0, 2.0, 3.0]], stop_gradient="--control" not in sys.argv)
values, scales = paddle.broadcast_tensors([value, scale])
(values * scales).sum().backward()
np.testing.assert_array_equal(np.array(value.grad), [[6.0], [6.0]])
