"""dist should give a point its gradient when the other point needs none.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

point = paddle.to_tensor([3.0, 4.0], stop_gradient=False)
origin = paddle.to_tensor([0.0, 0.0], stop_gradient="--control" not in sys.argv)
paddle.dist(point, origin).backward()
np.testing.assert_allclose(np.array(point.grad), [0.6, 0.8], rtol=1e-5)
