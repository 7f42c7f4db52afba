"""qr should give its input a gradient when the loss uses Q and not R.

The backward pass reads a gradient of R that does not exist, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.")):
    sys.exit(77)  # qr has no backward pass yet.

column = paddle.to_tensor([[3.0], [4.0]], stop_gradient=False)
q, r = paddle.linalg.qr(column)
loss = q.abs().sum()  # (3 + 4) / 5
if "--control" in sys.argv:
    loss = loss + 0 * r.sum()
loss.backward()
np.testing.assert_allclose(column.grad.numpy(), [[0.032], [-0.024]], atol=1e-5)
