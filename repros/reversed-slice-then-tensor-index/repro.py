"""x[::-1, i] should take one column backwards, where i is a tensor that holds an integer.

It finds a size of -1 for the axis that it should drop, and raises. Found by a scan.
"""

import numpy as np
import paddle
import sys

values = np.arange(6, dtype="float32").reshape([2, 3])
column = 1 if "--control" in sys.argv else paddle.to_tensor(1)
taken = paddle.to_tensor(values)[::-1, column]
np.testing.assert_array_equal(taken.numpy().ravel(), values[::-1, 1])
