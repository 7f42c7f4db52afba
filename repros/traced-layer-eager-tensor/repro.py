"""TracedLayer.trace should trace a layer, as it did up to 2.3.

It passes the new eager tensors to a function that takes only the old kind, and raises.
Found by a scan.
"""

import numpy as np
import paddle
import sys

layer = paddle.nn.Linear(3, 2)
data = paddle.ones([1, 3])
if "--control" in sys.argv:
    out = paddle.jit.to_static(paddle.nn.Sequential(layer))(data)
else:
    out, _ = paddle.jit.TracedLayer.trace(layer, inputs=[data])
np.testing.assert_allclose(out.numpy(), layer(data).numpy(), atol=1e-6)
