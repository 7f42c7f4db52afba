"""t[::-1] = values should store the values in reverse, as it did in 2.0.

The slice is rejected for its bounds, although it names none. Found by a scan.
"""

import numpy as np
import paddle
import sys

values = np.array([7.0, 8.0, 9.0], "float32")
step = 1 if "--control" in sys.argv else -1
t = paddle.zeros([3])
t[::step] = paddle.to_tensor(values)
np.testing.assert_array_equal(t.numpy(), values[::step])
