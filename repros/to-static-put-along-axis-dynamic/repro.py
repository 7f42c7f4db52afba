"""put_along_axis should accept values whose length is only known at run time.

Under to_static, its size check compares the index's length with the placeholder -1, and fails.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def scatter_positive(x):
    values = paddle.masked_select(x, x > 0)
    index = paddle.to_tensor([2, 0])
    return paddle.put_along_axis(paddle.zeros([3]), index, values, 0, broadcast=False)


control = "--control" in sys.argv
run = scatter_positive if control else paddle.jit.to_static(scatter_positive)
np.testing.assert_array_equal(run(paddle.to_tensor([4.0, -1.0, 6.0])).numpy(), [6.0, 0.0, 4.0])
