"""The gradient of cumprod([a, b]), summed, should be conj(1 + b) for a.

Its imaginary part is wrong: the kernel's complex *= reads a real part that it has just
overwritten.
"""

import numpy as np
import paddle
import sys

b = 4 + 0j if "--control" in sys.argv else 4 + 1j
x = paddle.to_tensor(np.array([2 + 0j, b]), stop_gradient=False)
ones = paddle.to_tensor(np.ones(2, "complex128"))
(grad,) = paddle.grad(paddle.cumprod(x, dim=0), x, grad_outputs=ones)
np.testing.assert_allclose(grad.numpy(), np.conj([1 + b, 2]))
