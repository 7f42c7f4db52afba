"""LayerNorm should pass an empty batch backwards, or raise an error.

Summing the gradient of its weight over no rows dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 2 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.zeros([rows, 3], "float32"), stop_gradient=False)
layer = paddle.nn.LayerNorm(3)
try:
    layer(x).sum().backward()
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
