"""full_like should fill an int64 tensor with any value that an int64 holds.

The largest one comes out as the smallest.
"""

import numpy as np
import paddle
import sys

value = 2**20 if "--control" in sys.argv else 2**63 - 1
template = paddle.to_tensor(np.zeros(2, "int64"))
filled = paddle.full_like(template, value)
assert filled.numpy().tolist() == [value, value], filled
