"""The gradient of det should be the matrix of cofactors, for each matrix of a batch.

If one matrix is singular, the gradient is zero for that one and for all the others.
"""

import numpy as np
import paddle
import sys

corner = 5.0 if "--control" in sys.argv else 4.0
batch = [[[2.0, 0.0], [0.0, 3.0]], [[1.0, 2.0], [2.0, corner]]]
x = paddle.to_tensor(batch, stop_gradient=False)
paddle.linalg.det(x).sum().backward()
cofactors = [[[3.0, 0.0], [0.0, 2.0]], [[corner, -2.0], [-2.0, 1.0]]]
np.testing.assert_allclose(x.grad.numpy(), cofactors, atol=1e-3)
