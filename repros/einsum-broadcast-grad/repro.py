"""einsum should have the gradient of multiply-then-sum when a summed label has length one.

The gradient is wrong on some releases, and the backward pass raises on others.
"""

import numpy as np
import paddle
import sys

wide = np.arange(1, 13, dtype="float32").reshape(3, 4)
thin = np.array([[2.0], [3.0], [5.0]], "float32")
a = paddle.to_tensor(wide, stop_gradient=False)
b = paddle.to_tensor(thin, stop_gradient=False)
try:
    dots = paddle.einsum("nk,nk->n", a, b.tile([1, 4]) if "--control" in sys.argv else b)
except ValueError:
    sys.exit(77)  # This release's einsum does not broadcast a label.
dots.sum().backward()
np.testing.assert_allclose(a.grad.numpy(), np.broadcast_to(thin, wide.shape))
np.testing.assert_allclose(b.grad.numpy(), wide.sum(1, keepdims=True))
