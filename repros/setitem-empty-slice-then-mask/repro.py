"""An assignment that selects no element should change nothing, or raise an error.

With a mask after the empty slice, it crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = slice(2, 3) if "--control" in sys.argv else slice(2, 1)
x = paddle.to_tensor(np.ones([3, 3, 3], "float32"))
try:
    x[rows, paddle.to_tensor(np.eye(3) > 0)] = 1.0
except (IndexError, ValueError, RuntimeError) as error:
    print("rejected:", error)
