"""median should give NaN for a tensor that has no elements, or raise an error.

It asks topk for the smallest one, which crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 2 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.zeros([rows, 4], "float32"))
try:
    print(paddle.median(x).numpy())
except (AssertionError, ValueError, RuntimeError) as error:
    print("rejected:", error)
