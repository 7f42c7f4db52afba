"""A function under to_static should read the current value of a global when it is converted again.

It keeps seeing the value that the global had at its first conversion.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too
FACTOR = 2.0


def scale(x):
    return x * FACTOR


if "--control" not in sys.argv:
    paddle.jit.to_static(scale)(paddle.ones([1]))
FACTOR = 5.0
out = paddle.jit.to_static(scale)(paddle.ones([2]))
np.testing.assert_array_equal(out.numpy(), [5.0, 5.0])
