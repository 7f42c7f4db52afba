"""t[::-1, True] should reverse the rows and add an axis, as in NumPy.

It crashes the process. Found by a scan.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.")):
    sys.exit(77)  # True is no index yet.

cube = np.arange(27, dtype="float32").reshape(3, 3, 3)
step = 1 if "--control" in sys.argv else -1
got = paddle.to_tensor(cube)[::step, True]
np.testing.assert_array_equal(got.numpy(), cube[::step, True])
