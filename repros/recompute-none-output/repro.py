"""recompute should back-propagate through a function that returns None beside a tensor.

The backward pass counts the None as an output that lacks a gradient, and fails.
"""

import numpy as np
import paddle
import sys
from paddle.distributed.fleet.utils import recompute


def block(x):
    return (x * x,) if "--control" in sys.argv else (x * x, None)


x = paddle.to_tensor([3.0], stop_gradient=False)
recompute(block, x, preserve_rng_state=False)[0].sum().backward()
np.testing.assert_allclose(x.grad.numpy(), [6.0])
