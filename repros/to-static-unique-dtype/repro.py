"""The result of unique should keep the dtype of its int64 input under to_static.

The graph takes it to be float32, so the next operator gets the wrong kernel.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def distinct(x):
    return paddle.cast(paddle.unique(x), "float64")


run = distinct if "--control" in sys.argv else paddle.jit.to_static(distinct)
np.testing.assert_array_equal(run(paddle.to_tensor([7, 5, 7])).numpy(), [5.0, 7.0])
