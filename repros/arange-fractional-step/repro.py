"""arange(0, 3, 1.5) should give 0 and 1.5, as in NumPy.

Its dtype is int64 unless one is named, so the step is cut down to 1. Found by a scan.
"""

import numpy as np
import paddle
import sys

dtype = "float32" if "--control" in sys.argv else None
steps = paddle.arange(0, 3, 1.5, dtype=dtype)
np.testing.assert_array_equal(steps.numpy(), np.arange(0, 3, 1.5))
