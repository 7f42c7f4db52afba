"""Assigning through an index tensor with no elements should change nothing.

It raises an error about a null pointer.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # A tensor of rows can't be an index yet.

rows = np.array([2] if "--control" in sys.argv else [], "int64")
want = np.ones([4, 3], "float32")
grid = paddle.to_tensor(want)
grid[paddle.to_tensor(rows)] = 7.0
want[rows] = 7.0
np.testing.assert_array_equal(grid.numpy(), want)
