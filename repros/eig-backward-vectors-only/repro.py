"""eig should give a gradient when only its eigenvectors are used.

Its backward kernel reads the missing gradient of the eigenvalues, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

x = paddle.to_tensor([[2.0, 1.0], [0.5, 4.0]], stop_gradient=False)
values, vectors = paddle.linalg.eig(x)
loss = vectors.abs().sum()
if "--control" in sys.argv:
    loss = loss + 0 * values.abs().sum()
loss.backward()
assert np.isfinite(np.array(x.grad)).all(), x.grad
