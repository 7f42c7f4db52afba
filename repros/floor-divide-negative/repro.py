"""floor_divide should round down, so that -7 // 2 is -4.

It rounds towards zero, and gives -3.
"""

import numpy as np
import paddle
import sys

x = np.array([7, 9] if "--control" in sys.argv else [-7, 9], "int64")
y = np.array([2, 4], "int64")
quotient = paddle.floor_divide(paddle.to_tensor(x), paddle.to_tensor(y))
np.testing.assert_array_equal(quotient.numpy(), x // y)
