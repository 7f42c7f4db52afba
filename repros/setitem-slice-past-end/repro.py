"""t[9:] = number should change nothing when t is shorter than that, as in NumPy.

The slice is rejected. Found by a scan.
"""

import numpy as np
import paddle
import sys

start = 2 if "--control" in sys.argv else 9
t, want = paddle.zeros([3]), np.zeros([3], "float32")
t[start:] = 1.0
want[start:] = 1.0
np.testing.assert_array_equal(t.numpy(), want)
