"""index_put_ should take its arguments by keyword, as it did up to 3.2.

It crashes the process. Found by a scan.
"""

import numpy as np
import paddle
import sys

target = paddle.zeros([3])
where, values = (paddle.to_tensor([0, 2]),), paddle.to_tensor([5.0, 7.0])
if "--control" in sys.argv:
    paddle.index_put_(target, where, values)
else:
    paddle.index_put_(x=target, indices=where, value=values)
np.testing.assert_array_equal(target.numpy(), [5, 0, 7])
