"""householder_product should be differentiable with respect to tau.

It overwrites a tensor that the backward pass needs, and that pass raises. Found by a scan.
"""

import numpy as np
import paddle
import sys

vectors = paddle.to_tensor([[1.0, 0.0], [0.5, 1.0], [0.25, 2.0]])
tau = paddle.to_tensor([1.5, 0.5], stop_gradient="--control" in sys.argv)
total = paddle.linalg.householder_product(vectors, tau).sum()

v1, v2, eye = np.array([1, 0.5, 0.25]), np.array([0, 1, 2.0]), np.eye(3)
p1, p2 = np.outer(v1, v1), np.outer(v2, v2)
h1, h2 = eye - 1.5 * p1, eye - 0.5 * p2
np.testing.assert_allclose(total.numpy(), (h1 @ h2)[:, :2].sum(), rtol=1e-5)
if not tau.stop_gradient:
    total.backward()
    want = [-(p1 @ h2)[:, :2].sum(), -(h1 @ p2)[:, :2].sum()]
    np.testing.assert_allclose(tau.grad.numpy(), want, rtol=1e-5)
