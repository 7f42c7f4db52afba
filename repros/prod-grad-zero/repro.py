"""The gradient of a product by one factor should be the product of the others.

At a factor of zero it is NaN.
"""

import numpy as np
import paddle
import sys

middle = 4.0 if "--control" in sys.argv else 0.0
x = paddle.to_tensor([2.0, middle, 3.0], stop_gradient=False)
(grad,) = paddle.grad(paddle.prod(x), x)
np.testing.assert_allclose(grad.numpy(), [3 * middle, 6.0, 2 * middle])
