"""eigh should give its input a gradient when the loss does not use the eigenvalues.

The backward pass reads their gradient, which does not exist, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

matrix = paddle.to_tensor([[2.0, 1.0], [1.0, 3.0]], stop_gradient=False)
values, vectors = paddle.linalg.eigh(matrix)
loss = (vectors * vectors).sum()  # always 2, as the vectors have length 1
if "--control" in sys.argv:
    loss = loss + 0 * values.sum()
loss.backward()
np.testing.assert_allclose(matrix.grad.numpy(), np.zeros([2, 2]), atol=1e-5)
