"""In a static graph, batch_norm should be trainable on an input that needs no gradient.

Its backward operator demands that gradient, and raises.
"""

import numpy as np
import paddle
import sys
from paddle import fluid

if hasattr(paddle, "enable_static"):
    paddle.enable_static()

x = fluid.data("x", [2, 1, 2, 2], "float32")
x.stop_gradient = "--control" not in sys.argv
y = fluid.layers.batch_norm(x, bias_attr=fluid.ParamAttr("bias"))
fluid.backward.append_backward(fluid.layers.reduce_sum(y))

executor = fluid.Executor(fluid.CPUPlace())
executor.run(fluid.default_startup_program())
feed = {"x": np.arange(8, dtype="float32").reshape(2, 1, 2, 2)}
(gradient,) = executor.run(feed=feed, fetch_list=["bias@GRAD"])
np.testing.assert_allclose(gradient, [8])
