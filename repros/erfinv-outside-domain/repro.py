"""erfinv should be NaN outside [-1, 1], since erf takes no value there.

It is infinite, which is the answer for -1 and 1 alone.
"""

import numpy as np
import paddle
import sys

if "--control" in sys.argv:
    x, expected = [-1.0, 1.0], [-np.inf, np.inf]
else:
    x, expected = [-1.5, 1.5], [np.nan, np.nan]
inverse = paddle.erfinv(paddle.to_tensor(x))
np.testing.assert_array_equal(inverse.numpy(), expected)
