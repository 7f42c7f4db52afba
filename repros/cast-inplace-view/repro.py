"""cast_ on the result of reshape should leave the original's values alone, or raise an error.

It writes float32 bits into the memory that they share, and the int32 original then reads 1 as
1065353216.
"""

import numpy as np
import paddle
import sys

original = paddle.to_tensor([0, 1, 2, 3], dtype="int32")
matrix = original.reshape([2, 2])
if "--control" in sys.argv:
    matrix = matrix.clone()
try:
    matrix.cast_("float32")
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
np.testing.assert_array_equal(original.numpy(), [0, 1, 2, 3])
