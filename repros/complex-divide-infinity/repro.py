"""A finite complex number divided by infinity should be zero, as in NumPy.

Both parts of the quotient are NaN.
"""

import numpy as np
import paddle
import sys

divisor = 2.0 if "--control" in sys.argv else np.inf
x = np.array([3 + 1j], "complex128")
y = np.array([divisor], "complex128")
quotient = paddle.divide(paddle.to_tensor(x), paddle.to_tensor(y))
np.testing.assert_allclose(quotient.numpy(), x / y)
