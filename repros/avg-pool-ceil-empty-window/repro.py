"""Average pooling of ones should give ones, also with ceil_mode.

It adds a last window that lies wholly outside the input.
"""

import numpy as np
import paddle
import sys

side = 5 if "--control" in sys.argv else 4
pool = paddle.nn.AvgPool2D(kernel_size=1, stride=2, ceil_mode=True)
pooled = pool(paddle.ones([1, 1, side, side])).numpy()
np.testing.assert_array_equal(pooled[0, 0], np.ones([side, side])[::2, ::2])
