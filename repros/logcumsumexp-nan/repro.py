"""logcumsumexp should carry a NaN through the rest of its row.

A leading NaN becomes the lowest float, and the values after it are numbers.
"""

import numpy as np
import paddle
import sys

first = 0.0 if "--control" in sys.argv else np.nan
row = np.array([[first, 1.0, 2.0]], "float32")
got = paddle.logcumsumexp(paddle.to_tensor(row), axis=1).numpy()
want = np.log(np.cumsum(np.exp(row), axis=1))
np.testing.assert_allclose(got, want, rtol=1e-5)
