"""t[1:, index] should have one row less than t, also when the index is empty.

The slice is ignored. Found by a scan.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.")):
    sys.exit(77)  # A tensor index can't be combined with others yet.

t = paddle.ones([3, 4])
index = paddle.to_tensor(np.zeros([2 if "--control" in sys.argv else 0], "int64"))
picked = t[1:, index]
assert picked.shape == [2, index.shape[0]], picked.shape
