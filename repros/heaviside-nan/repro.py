"""heaviside should pass a NaN on, as NumPy does.

It returns 0, as if the NaN were a negative number.
"""

import numpy as np
import paddle
import sys

last = -3.0 if "--control" in sys.argv else np.nan
x = np.array([2.0, 0.0, last], "float32")
at_zero = np.full(3, 0.5, "float32")
step = paddle.heaviside(paddle.to_tensor(x), paddle.to_tensor(at_zero))
np.testing.assert_array_equal(step.numpy(), np.heaviside(x, at_zero))
