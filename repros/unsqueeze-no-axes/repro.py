"""unsqueeze should leave the shape alone when its tensor of axes is empty, or raise an error.

It returns a tensor of another shape, with no elements. Found by a scan.
"""

import numpy as np
import paddle
import sys

axes = [0] if "--control" in sys.argv else []
x = paddle.to_tensor(np.ones([2, 3], "float32"))
try:
    result = paddle.unsqueeze(x, paddle.to_tensor(np.array(axes, "int64")))
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert result.shape == [1] * len(axes) + [2, 3], result.shape
