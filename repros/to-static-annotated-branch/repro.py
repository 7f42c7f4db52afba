"""An annotated assignment inside an if should work under to_static.

The conversion declares the name nonlocal but keeps the annotation, which is a SyntaxError.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def annotated(x):
    if x.sum() > 0:
        y: paddle.Tensor = x + 1
    else:
        y = x - 1
    return y


def plain(x):
    if x.sum() > 0:  # noqa: SIM108
        y = x + 1
    else:
        y = x - 1
    return y


static = paddle.jit.to_static(plain if "--control" in sys.argv else annotated)
np.testing.assert_array_equal(static(paddle.ones([1])).numpy(), [2.0])
