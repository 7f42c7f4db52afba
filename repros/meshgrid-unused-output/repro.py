"""A grid of meshgrid that the loss does not use should count as a gradient of zero.

The backward pass reads a gradient that does not exist, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

ys = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
xs = paddle.to_tensor([1.0, 2.0, 3.0], stop_gradient=False)
grid_y, grid_x = paddle.meshgrid(ys, xs)
loss = grid_y + 0 * grid_x if "--control" in sys.argv else grid_y
loss.sum().backward()
np.testing.assert_array_equal(np.array(ys.grad), [3.0, 3.0])
