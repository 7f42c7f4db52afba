"""Doubling x three times in a while_loop should give it a gradient of 8.

The gradient of a variable that the loop both reads and writes is wrong.
"""

import numpy as np
import paddle.fluid as fluid
import paddle
import sys

if hasattr(paddle, "enable_static"):
    paddle.enable_static()
layers = fluid.layers

x = fluid.data("x", [1], "float32")
x.stop_gradient = False
if "--control" in sys.argv:
    y = x * 2.0 * 2.0 * 2.0
else:
    zero, three = (layers.fill_constant([1], "int64", n) for n in (0, 3))
    _, y = layers.while_loop(lambda i, v: i < three, lambda i, v: [i + 1, v * 2.0], [zero, x * 1.0])
fluid.backward.append_backward(layers.mean(y))
executor = fluid.Executor(fluid.CPUPlace())
value, slope = executor.run(feed={"x": np.ones(1, "float32")}, fetch_list=[y, "x@GRAD"])
np.testing.assert_allclose(value, [8.0])
np.testing.assert_allclose(slope, [8.0])
