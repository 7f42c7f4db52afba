"""to_tensor with dtype bfloat16 should keep the numbers that it is given.

It casts them to uint16 and takes those integers for bit patterns, so 2 becomes almost zero.
"""

import numpy as np
import paddle
import sys

if "--control" in sys.argv:
    x = paddle.to_tensor([2.0, 96.0]).astype(paddle.bfloat16)
else:
    x = paddle.to_tensor([2.0, 96.0], dtype=paddle.bfloat16)
np.testing.assert_array_equal(x.astype("float32").numpy(), [2.0, 96.0])
