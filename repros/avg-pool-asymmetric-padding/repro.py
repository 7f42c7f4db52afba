"""With exclusive=False, average pooling should count every padded cell of a window.

Padding after the input counts only as far as there is padding before it.
"""

import numpy as np
import paddle
import sys

before, after = (1, 1) if "--control" in sys.argv else (0, 2)
padding = [before, after, before, after]
pool = paddle.nn.AvgPool2D(kernel_size=4, padding=padding, exclusive=False)
pooled = pool(paddle.ones([1, 1, 2, 2])).numpy()
np.testing.assert_allclose(pooled, [[[[4 / 16]]]])  # Four ones in a window of 16 cells.
