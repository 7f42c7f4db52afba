"""The gradient of x**0 should be 0 at x = 0, as it is everywhere else.

With a tensor exponent it is NaN.
"""

import numpy as np
import paddle
import sys

first = 1.0 if "--control" in sys.argv else 0.0
base = paddle.to_tensor([first, 2.0], stop_gradient=False)
paddle.pow(base, paddle.zeros([2])).sum().backward()
np.testing.assert_array_equal(np.array(base.grad), [0.0, 0.0])
