"""linalg.solve should give the matrix its gradient when the right-hand side needs none.

The backward pass writes the right-hand side's gradient all the same, and crashes.
"""

import numpy as np
import paddle
import sys

matrix = paddle.to_tensor([[2.0, 0.0], [0.0, 4.0]], stop_gradient=False)
rhs = paddle.to_tensor([[2.0], [8.0]], stop_gradient="--control" not in sys.argv)
paddle.linalg.solve(matrix, rhs).sum().backward()
np.testing.assert_allclose(matrix.grad.numpy(), [[-0.5, -1.0], [-0.25, -0.5]], rtol=1e-5)
