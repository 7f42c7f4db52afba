"""Stacking a trainable tensor with a constant should give the trainable one its gradient.

The backward pass writes the constant's gradient too, and crashes.
"""

import numpy as np
import paddle
import contextlib
import sys

if paddle.__version__.startswith("1."):
    import paddle.fluid as fluid

    eager = fluid.dygraph.guard(fluid.CPUPlace())
    tensor, stack, total = fluid.dygraph.to_variable, fluid.layers.stack, fluid.layers.reduce_sum
else:
    eager = contextlib.nullcontext()
    tensor, stack, total = paddle.to_tensor, paddle.stack, paddle.sum

with eager:
    state, padding = tensor(np.ones([3], "float32")), tensor(np.zeros([3], "float32"))
    state.stop_gradient = False
    padding.stop_gradient = "--control" not in sys.argv
    total(stack([state, padding])).backward()
    np.testing.assert_array_equal(state.gradient(), np.ones(3))
