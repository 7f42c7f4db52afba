"""The predictor should run a model that applies one conv2d and batch_norm to two inputs.

The pass that fuses the pair crashes the process when their weights are shared.
"""

import numpy as np
import paddle
import sys
from paddle import fluid

if hasattr(paddle, "enable_static"):
    paddle.enable_static()


def block(x, name):
    weight = fluid.ParamAttr(name + "_w", fluid.initializer.Constant(1.0))
    scale = fluid.ParamAttr(name + "_scale", fluid.initializer.Constant(2.0))
    y = fluid.layers.conv2d(x, 2, 1, param_attr=weight, bias_attr=False)
    stats = {"moving_mean_name": name + "_mean", "moving_variance_name": name + "_var"}
    return fluid.layers.batch_norm(
        y, is_test=True, param_attr=scale, bias_attr=name + "_b", **stats
    )


x = fluid.data("x", [1, 2, 3, 3], "float32")
y = block(x, "a") * block(x + 1, "b" if "--control" in sys.argv else "a")
data = np.ones([1, 2, 3, 3], "float32")
executor = fluid.Executor(fluid.CPUPlace())
executor.run(fluid.default_startup_program())
(want,) = executor.run(feed={"x": data}, fetch_list=[y])
fluid.io.save_inference_model("net", ["x"], [y], executor)

predictor = fluid.core.create_paddle_predictor(fluid.core.AnalysisConfig("net"))
(got,) = predictor.run([fluid.core.PaddleTensor(data)])
np.testing.assert_allclose(got.as_ndarray(), want, rtol=1e-4)
