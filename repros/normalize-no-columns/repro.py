"""normalize should return an empty result for an empty matrix, or raise an error.

The norm's kernel dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

columns = 3 if "--control" in sys.argv else 0
x = paddle.to_tensor(np.ones([2, columns], "float32"))
try:
    result = paddle.nn.functional.normalize(x, axis=0)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert result.shape == [2, columns], result.shape
