"""cross should give one operand its gradient when the other needs none.

The backward pass writes both gradients, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

arm = paddle.to_tensor([[1.0, 0.0, 0.0]], stop_gradient=False)
force = paddle.to_tensor([[1.0, 2.0, 4.0]], stop_gradient="--control" not in sys.argv)
paddle.cross(arm, force, axis=1).sum().backward()
np.testing.assert_array_equal(np.array(arm.grad), [[-2, 3, -1]])
