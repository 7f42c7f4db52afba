"""GroupNorm should give its bias a gradient even if its input needs none.

The backward pass crashes the process, or raises about a null tensor.
"""

import numpy as np
import paddle
import sys

data = np.arange(8, dtype="float32").reshape(1, 2, 2, 2)
x = paddle.to_tensor(data, stop_gradient="--control" not in sys.argv)
norm = paddle.nn.GroupNorm(num_groups=1, num_channels=2)
norm(x).sum().backward()
np.testing.assert_allclose(norm.bias.gradient(), [4, 4])
