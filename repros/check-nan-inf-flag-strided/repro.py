"""With FLAGS_check_nan_inf set, a view of finite values should pass the check.

The check scans the view as flat memory, and trips over a NaN that is not part of it.
"""

import numpy as np
import paddle
import sys

paddle.set_flags({"FLAGS_check_nan_inf": True})
grid = np.ones([4, 2], "float32")
if "--control" not in sys.argv:
    grid[:, 1] = np.nan
finite_column = paddle.to_tensor(grid)[:, 0]
np.testing.assert_array_equal(finite_column.numpy(), np.ones(4))
