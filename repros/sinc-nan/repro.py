"""sinc should pass a NaN on, as NumPy does.

It returns 1, the value that belongs to an input of zero.
"""

import numpy as np
import paddle
import sys

last = 1.5 if "--control" in sys.argv else np.nan
x = np.array([0.0, 0.5, last], "float32")
result = paddle.sinc(paddle.to_tensor(x))
np.testing.assert_allclose(result.numpy(), np.sinc(x), rtol=1e-5)
