"""abs should accept float16, which its documentation lists among the dtypes.

No float16 kernel is registered for the CPU.
"""

import numpy as np
import paddle
import sys

if "float16" not in paddle.abs.__doc__:
    sys.exit(77)  # this release doesn't promise it
x = np.array([-1.5, 2.0], "float32" if "--control" in sys.argv else "float16")
np.testing.assert_array_equal(paddle.abs(paddle.to_tensor(x)).numpy(), [1.5, 2.0])
