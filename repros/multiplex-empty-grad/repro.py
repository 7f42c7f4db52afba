"""multiplex should give an empty batch an empty gradient, or raise an error.

The backward pass dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 1 if "--control" in sys.argv else 0
first = paddle.to_tensor(np.ones([rows, 2], "float32"), stop_gradient=False)
second = paddle.to_tensor(np.ones([rows, 2], "float32"), stop_gradient=False)
choice = paddle.to_tensor(np.zeros([rows, 1], "int32"))
try:
    paddle.multiplex([first, second], choice).sum().backward()
except (ValueError, IndexError) as error:
    print("rejected:", error)
else:
    assert list(first.grad.shape) == [rows, 2], first.grad.shape
