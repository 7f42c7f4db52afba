"""Scaling a slice in place should give the same gradients under to_static as in eager mode.

The graph overwrites the tensor, so the backward pass works from the wrong values.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def scale_first(x, factor):
    y = x * 2
    y[0:1] = y[0:1] * factor
    return y.sum()


x = paddle.to_tensor([1.0, 1.0], stop_gradient=False)
factor = paddle.to_tensor([5.0], stop_gradient=False)
run = scale_first if "--control" in sys.argv else paddle.jit.to_static(scale_first)
run(x, factor).backward()
np.testing.assert_allclose(np.append(x.gradient(), factor.gradient()), [10.0, 2.0, 2.0])
