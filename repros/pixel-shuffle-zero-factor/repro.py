"""pixel_shuffle should raise an error for a factor of zero.

It dies with SIGFPE while it works out the shape. Found by a scan.
"""

import numpy as np
import paddle
import sys

factor = 2 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.ones([1, 4, 2, 2], "float32"))
try:
    result = paddle.nn.functional.pixel_shuffle(x, factor)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert result.shape == [1, 1, 4, 4], result.shape
