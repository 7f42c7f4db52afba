"""The gradient of a product with respect to one factor should be the other factor.

put_along_axis with reduce="mul" gets it wrong where a factor is zero.
"""

import numpy as np
import paddle
import sys

zero = 2.0 if "--control" in sys.argv else 0.0
base = paddle.to_tensor([[zero, 3.0]], stop_gradient=False)
factors = paddle.to_tensor([[5.0, zero]], stop_gradient=False)
paddle.put_along_axis(base, paddle.to_tensor([[0, 1]]), factors, 1, "mul").sum().backward()
np.testing.assert_array_equal(base.grad.numpy(), factors.numpy())
np.testing.assert_array_equal(factors.grad.numpy(), base.numpy())
