"""Sparse reshape should work out a size of -1 for an empty tensor, or raise an error.

It dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 2 if "--control" in sys.argv else 0
dense = paddle.to_tensor(np.ones([6, rows, 3], "float32"))
reshape = paddle.sparse.reshape
try:
    print(reshape(dense.to_sparse_coo(3), [1, 0, 2, -1, 3]).shape)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
