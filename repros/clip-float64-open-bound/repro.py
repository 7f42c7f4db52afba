"""clip(x, min=0) should leave a large positive float64 alone.

The missing upper bound defaults to the largest float32, so 1e100 becomes 3.4e38.
"""

import numpy as np
import paddle
import sys

large = 1e30 if "--control" in sys.argv else 1e100
x = paddle.to_tensor(np.array([-1.0, large], "float64"))
clipped = paddle.clip(x, min=0.0)
np.testing.assert_array_equal(clipped.numpy(), [0.0, large])
