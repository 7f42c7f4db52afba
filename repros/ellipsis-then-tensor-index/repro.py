"""x[..., i] should take one column, where i is a tensor that holds an integer.

It tries to make a tensor of the missing bound of a slice, and raises. Found by a scan.
"""

import numpy as np
import paddle
import sys

values = np.arange(6, dtype="float32").reshape([2, 3])
column = 1 if "--control" in sys.argv else paddle.to_tensor(1)
taken = paddle.to_tensor(values)[..., column]
np.testing.assert_array_equal(taken.numpy().ravel(), values[..., 1])
