"""maximum should give the same result for either order of its operands.

It returns a NaN that comes second, and drops one that comes first.
"""

import numpy as np
import paddle
import sys

other = 5.0 if "--control" in sys.argv else np.nan
x = paddle.to_tensor([2.0])
y = paddle.to_tensor([other])
forward = paddle.maximum(x, y).numpy()
swapped = paddle.maximum(y, x).numpy()
np.testing.assert_array_equal(forward, swapped)
