"""unique without an axis should return a vector, also for a matrix of no rows.

It returns the matrix's own shape. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 1 if "--control" in sys.argv else 0
values = paddle.unique(paddle.to_tensor(np.zeros([rows, 3], "int64")))
assert values.shape == [rows], values.shape
