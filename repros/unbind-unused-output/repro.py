"""An output of unbind that the loss does not use should get a gradient of zero.

The backward pass stacks a gradient that does not exist, and crashes.
"""

import numpy as np
import paddle
import sys

pairs = paddle.to_tensor(np.ones([4, 2], "float32"), stop_gradient=False)
left, right = paddle.unbind(pairs, axis=1)
loss = left + 0 * right if "--control" in sys.argv else left
loss.sum().backward()
np.testing.assert_array_equal(np.array(pairs.grad), [[1.0, 0.0]] * 4)
