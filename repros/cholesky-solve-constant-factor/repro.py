"""cholesky_solve should give the right-hand side its gradient when the factor needs none.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

rhs = paddle.to_tensor([[1.0], [3.0]], stop_gradient=False)
factor = paddle.to_tensor([[1.0, 0.0], [0.0, 2.0]], stop_gradient="--control" not in sys.argv)
paddle.linalg.cholesky_solve(rhs, factor).sum().backward()
np.testing.assert_allclose(rhs.grad.numpy(), [[1.0], [0.25]], rtol=1e-5)
