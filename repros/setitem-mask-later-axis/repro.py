"""t[:, mask] = number should fill the columns that the mask selects.

It fills rows instead. Found by a scan.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # A tensor can't be an index in an assignment yet.

want = np.zeros([3, 3], "float32")
mask = np.array([True, False, True])
t = paddle.to_tensor(want)
columns = np.flatnonzero(mask) if "--control" in sys.argv else mask
t[:, paddle.to_tensor(columns)] = 1.0
want[:, mask] = 1.0
np.testing.assert_array_equal(t.numpy(), want)
