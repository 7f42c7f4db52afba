"""The second-order gradient of log(z) should be the conjugate of -1/z**2.

Its imaginary part has the wrong sign.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.", "2.6.")):
    sys.exit(77)  # log has no complex kernel yet.

points = np.array([0.5 + 0.25j, 1.0 + 2.0j])
if "--control" in sys.argv:
    points = points.real + 0j
z = paddle.to_tensor(points, stop_gradient=False)
(first,) = paddle.grad(paddle.log(z), z, create_graph=True)
(second,) = paddle.grad(first, z)
np.testing.assert_allclose(second.numpy(), np.conj(-1 / points**2), rtol=1e-6)
