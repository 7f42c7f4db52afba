"""Stacking a trainable tensor with a constant should give the trainable one its gradient.

The backward pass writes the constant's gradient too, and crashes.
"""

import numpy as np
import paddle.fluid as fluid
import sys

with fluid.dygraph.guard(fluid.CPUPlace()):
    state = fluid.dygraph.to_variable(np.ones([3], "float32"))
    state.stop_gradient = False
    padding = fluid.dygraph.to_variable(np.zeros([3], "float32"))
    padding.stop_gradient = "--control" not in sys.argv
    fluid.layers.reduce_sum(fluid.layers.stack([state, padding])).backward()
    np.testing.assert_array_equal(state.gradient(), np.ones(3))
