"""A strided_slice that starts past the end of its axis should be empty, or be rejected.

It returns data.
"""

import numpy as np
import paddle
import sys

start = 1 if "--control" in sys.argv else 3
cube = np.arange(24).reshape(2, 3, 4)
want = list(cube[start:4].shape)
try:
    part = paddle.strided_slice(paddle.to_tensor(cube), [0], starts=[start], ends=[4], strides=[1])
except (ValueError, IndexError) as error:
    print("rejected:", error)
else:
    assert list(part.shape) == want, part.shape
