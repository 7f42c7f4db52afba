"""autograd.backward on several tensors should add up their gradients.

It fails when the tensors are computed from each other.
"""

import numpy as np
import paddle
import sys

x = paddle.to_tensor(np.ones([3], "float32"), stop_gradient=False)
first = x + x
second = first + first
third = second + second
roots = [first + second + third] if "--control" in sys.argv else [third, first, second]
paddle.autograd.backward(roots, [paddle.ones([3]) for _ in roots])
np.testing.assert_array_equal(np.array(x.grad), [14.0] * 3)
