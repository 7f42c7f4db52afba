"""kl_div should pass empty distributions backwards, or raise an error.

Its backward kernel dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

classes = 2 if "--control" in sys.argv else 0
logs = paddle.to_tensor(np.zeros([5, classes], "float32"), stop_gradient=False)
target = paddle.to_tensor(np.ones([5, classes], "float32"))
try:
    paddle.nn.functional.kl_div(logs, target, reduction="batchmean").sum().backward()
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
