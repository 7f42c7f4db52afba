"""angle should pass a real NaN on, as NumPy does.

It returns 0, as if the NaN were a positive number.
"""

import numpy as np
import paddle
import sys

last = 3.0 if "--control" in sys.argv else np.nan
x = np.array([-2.0, last], "float32")
phase = paddle.angle(paddle.to_tensor(x))
np.testing.assert_allclose(phase.numpy(), np.angle(x), rtol=1e-6)
