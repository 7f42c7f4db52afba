"""zeropad2d should raise an error for a 0-D tensor, which has no axes to pad.

It crashes while it works out the shape. Found by a scan.
"""

import numpy as np
import paddle
import sys

shape = [1, 1, 2, 2] if "--control" in sys.argv else []
x = paddle.to_tensor(np.ones(shape, "float32"))
try:
    print(paddle.nn.functional.zeropad2d(x, [1, 2, 1, 1]).shape)
except (AssertionError, ValueError, RuntimeError) as error:
    print("rejected:", error)
