"""rfftn should raise an error for a 0-D tensor, which has no axis to transform.

It takes the last of no axes, and crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

shape = [4] if "--control" in sys.argv else []
x = paddle.to_tensor(np.ones(shape, "float32"))
try:
    print(paddle.fft.rfftn(x).shape)
except (IndexError, ValueError, RuntimeError) as error:
    print("rejected:", error)
