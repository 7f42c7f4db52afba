"""An output of unstack that the loss does not use should get a gradient of zero.

The backward pass reads a gradient that does not exist, and crashes.
"""

import numpy as np
import paddle
import sys

rows = paddle.to_tensor(np.ones([2, 3], "float32"), stop_gradient=False)
top, bottom = paddle.unstack(rows)
loss = top + 0 * bottom if "--control" in sys.argv else top
loss.sum().backward()
np.testing.assert_array_equal(np.array(rows.grad), [[1.0] * 3, [0.0] * 3])
