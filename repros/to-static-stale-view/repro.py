"""Assigning to a tensor should show in its view under to_static as in eager mode, or be refused.

The view silently keeps the old values.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too
control = "--control" in sys.argv


def write_under_view(x):
    base = x + 1
    view = paddle.flatten(base)
    base[0, 1] = 9.0
    return paddle.flatten(base) if control else view


expected = write_under_view(paddle.zeros([2, 2])).numpy()
try:
    out = paddle.jit.to_static(write_under_view)(paddle.zeros([2, 2]))
except ValueError as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(out.numpy(), expected)
