"""relu should pass a NaN on, so that a diverged model shows as one.

It returns 0, as if the NaN were a negative number.
"""

import numpy as np
import paddle
import sys

last = 3.0 if "--control" in sys.argv else np.nan
x = np.array([-1.0, 2.0, last], "float32")
activated = paddle.nn.functional.relu(paddle.to_tensor(x))
np.testing.assert_array_equal(activated.numpy(), np.maximum(x, 0))
