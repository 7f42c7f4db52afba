"""BatchNorm(is_test=True) should normalise by its running statistics, which start at 0 and 1.

It uses those of the batch. Found by a scan.
"""

import numpy as np
import paddle
import sys

values = np.float32([5, 7, 9, 11]).reshape([2, 1, 2, 1])
layer = paddle.nn.BatchNorm(1, is_test=True)
if "--control" in sys.argv:
    layer.eval()
normalised = layer(paddle.to_tensor(values))
np.testing.assert_allclose(normalised.numpy(), values, rtol=1e-3)
