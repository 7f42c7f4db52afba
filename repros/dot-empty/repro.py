"""The dot product of two empty vectors should be zero, or raise an error.

It dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

length = 2 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.ones([length], "float32"))
try:
    print(paddle.dot(x, x).shape)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
