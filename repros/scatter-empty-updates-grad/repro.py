"""scatter should raise an error for updates that have no columns, where its input has some.

It accepts them, and its backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

columns = 2 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.ones([3, 2], "float32"), stop_gradient=False)
updates = paddle.to_tensor(np.ones([4, columns], "float32"), stop_gradient=False)
try:
    paddle.scatter(x, paddle.to_tensor([2, 1, 0, 1]), updates, overwrite=False).sum().backward()
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
