"""take_along_axis(broadcast=False) should give out[i, j, k] = x[index[i, j, k], j, k].

When the index is narrower than x in the last axis, it reads the wrong elements of later rows.
"""

import numpy as np
import paddle
import sys

x = np.arange(12, dtype="float32").reshape(2, 2, 3)
width = 3 if "--control" in sys.argv else 2
index = paddle.ones([1, 2, width], "int64")
taken = paddle.take_along_axis(paddle.to_tensor(x), index, axis=0, broadcast=False)
np.testing.assert_array_equal(taken.numpy(), x[1:, :, :width])
