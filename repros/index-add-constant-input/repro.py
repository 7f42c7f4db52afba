"""index_add should give the added values their gradient when the target needs none.

The backward pass allocates the target's gradient all the same, and fails.
"""

import numpy as np
import paddle
import sys

target = paddle.zeros([3, 2])
target.stop_gradient = "--control" not in sys.argv
values = paddle.to_tensor([[1.0, 2.0]], stop_gradient=False)
paddle.index_add(target, paddle.to_tensor([1]), 0, values).sum().backward()
np.testing.assert_array_equal(values.grad.numpy(), [[1.0, 1.0]])
