"""The second derivative of a / b with respect to b should be 2a / b**3.

Computing it crashes the process.
"""

import numpy as np
import paddle
import sys

a = paddle.to_tensor(np.array([1.0, 4.0], "float32"), stop_gradient=False)
b = paddle.to_tensor(np.array([2.0, 0.5], "float32"), stop_gradient=False)
quotient = a * b**-1 if "--control" in sys.argv else a / b
(slope,) = paddle.grad(quotient, b, create_graph=True)
(curve,) = paddle.grad(slope, b)
np.testing.assert_allclose(curve.numpy(), [0.25, 64.0], rtol=1e-5)
