"""max_pool3d should round its output size up under ceil_mode, with or without a mask.

With return_mask it rounds down, and drops the last window. Found by a scan.
"""

import numpy as np
import paddle
import sys

with_mask = "--control" not in sys.argv
x = paddle.to_tensor(np.ones([1, 1, 3, 4, 4], "float32"))
result = paddle.nn.functional.max_pool3d(x, 2, return_mask=with_mask, ceil_mode=True)
pooled = result[0] if with_mask else result
assert pooled.shape == [1, 1, 2, 2, 2], pooled.shape
