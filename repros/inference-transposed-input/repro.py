"""copy_from_cpu should copy a transposed array in the order of its indices.

It copies the memory as it lies, so the model sees a scrambled image.
"""

import numpy as np
import paddle.fluid as fluid
import paddle
import sys

if hasattr(paddle, "enable_static"):
    paddle.enable_static()
doubled = fluid.layers.scale(fluid.data("image", [3, 2, 2], "float32"), 2.0)
fluid.io.save_inference_model("model", ["image"], [doubled], fluid.Executor(fluid.CPUPlace()))

image = np.arange(12, dtype="float32").reshape(2, 2, 3).transpose(2, 0, 1)
if "--control" in sys.argv:
    image = np.ascontiguousarray(image)

config = fluid.core.AnalysisConfig("model")
config.disable_gpu()
config.switch_use_feed_fetch_ops(False)
predictor = fluid.core.create_paddle_predictor(config)
predictor.get_input_tensor("image").copy_from_cpu(image)
predictor.zero_copy_run()
got = predictor.get_output_tensor(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_array_equal(got, 2 * image)
