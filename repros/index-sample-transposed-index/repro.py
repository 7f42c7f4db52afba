"""index_sample should read its index by its strides.

It reads a transposed one in the order of its memory, and takes the wrong elements. Found by a scan.
"""

import numpy as np
import paddle
import sys

x = np.float32([[10, 11, 12], [20, 21, 22]])
index = np.array([[0, 1], [2, 0]], "int64")
if "--control" in sys.argv:
    transposed = paddle.to_tensor(index.T.copy())
else:
    transposed = paddle.to_tensor(index).transpose([1, 0])
taken = paddle.index_sample(paddle.to_tensor(x), transposed)
np.testing.assert_array_equal(taken.numpy(), np.take_along_axis(x, index.T, axis=1))
