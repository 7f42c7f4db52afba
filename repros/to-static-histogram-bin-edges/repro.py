"""histogram_bin_edges should give the same edges under to_static as in eager mode.

Its type check doesn't know the values of a PIR program, and rejects every input.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def edges(x):
    return paddle.histogram_bin_edges(x, bins=4, min=0, max=8)


run = edges if "--control" in sys.argv else paddle.jit.to_static(edges)
np.testing.assert_allclose(run(paddle.to_tensor([1.0, 7.0])).numpy(), [0, 2, 4, 6, 8])
