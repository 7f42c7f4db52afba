"""The result of matrix_rank should be usable as an int64 tensor under to_static.

The graph takes it to have the matrix's dtype, so the next operator gets the wrong kernel.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def rank_as_float(matrix):
    return paddle.cast(paddle.linalg.matrix_rank(matrix), "float64")


run = rank_as_float if "--control" in sys.argv else paddle.jit.to_static(rank_as_float)
np.testing.assert_array_equal(run(paddle.eye(3)).numpy(), 3.0)
