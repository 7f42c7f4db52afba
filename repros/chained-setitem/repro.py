"""t[i][j] = v should write through to t, as it does in NumPy.

The write goes to a temporary copy and is lost without a warning.
"""

import numpy as np
import paddle
import sys

block = paddle.to_tensor(np.zeros([2, 3, 2], "float32"))
row = np.array([7.0, 9.0], "float32")
if "--control" in sys.argv:
    block[1, 2] = paddle.to_tensor(row)
else:
    block[1][2] = paddle.to_tensor(row)
np.testing.assert_array_equal(block.numpy()[1, 2], row)
