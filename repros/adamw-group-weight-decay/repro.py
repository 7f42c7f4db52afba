"""AdamW should apply the weight_decay of a parameter group.

It applies the optimizer's own to every group.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # There are no parameter groups yet.

weight = paddle.nn.Linear(1, 1).weight
weight.set_value(np.ones([1, 1], "float32"))
group = {"params": [weight]}
if "--control" in sys.argv:
    optimizer = paddle.optimizer.AdamW(0.1, parameters=[group], weight_decay=0.5)
else:
    optimizer = paddle.optimizer.AdamW(0.1, parameters=[{**group, "weight_decay": 0.5}])
(weight * 0).sum().backward()  # With a zero gradient, only the decay moves the weight.
optimizer.step()
np.testing.assert_allclose(weight.numpy(), [[1 - 0.1 * 0.5]], rtol=1e-5)
