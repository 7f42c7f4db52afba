"""backward() straight from the result of tanh_ should give the gradient of tanh.

The initial gradient of ones is added to it. One more operation before backward() hides that.
"""

import numpy as np
import paddle
import sys

values = np.array([0.1, 0.5], "float32")
x = paddle.to_tensor(values, stop_gradient=False)
root = (3 * x).tanh_()
if "--control" in sys.argv:
    root = root.sum()
root.backward()
np.testing.assert_allclose(x.grad.numpy(), 3 / np.cosh(3 * values) ** 2, rtol=1e-4)
