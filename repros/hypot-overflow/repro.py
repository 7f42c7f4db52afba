"""hypot(3e200, 4e200) should be 5e200, which a float64 holds with ease.

The squares of the two sides overflow, and the result is infinite.
"""

import numpy as np
import paddle
import sys

unit = 1e100 if "--control" in sys.argv else 1e200
x = paddle.to_tensor(np.array([3 * unit]))
y = paddle.to_tensor(np.array([4 * unit]))
np.testing.assert_allclose(paddle.hypot(x, y).numpy(), [5 * unit])
