"""unbind should raise an error for a 0-D tensor, which has no axis to take apart.

It crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

shape = [1, 2] if "--control" in sys.argv else []
x = paddle.to_tensor(np.ones(shape, "float32"))
try:
    print(len(paddle.unbind(x, axis=0)))
except (IndexError, ValueError, RuntimeError) as error:
    print("rejected:", error)
