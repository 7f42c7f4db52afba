"""randint_like should take a float16 tensor, as its documentation shows.

It asks for that tensor's shape through a kernel that lacks the dtype. Found by a scan.
"""

import numpy as np
import paddle
import sys

dtype = "float32" if "--control" in sys.argv else "float16"
x = paddle.to_tensor(np.zeros([1, 2], dtype))
result = paddle.randint_like(x, low=-5, high=5)
assert result.shape == [1, 2], result.shape
