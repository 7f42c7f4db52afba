"""True == 2 should be false, as in Python and NumPy.

The number is first cast to the tensor's dtype, which makes it True. Found by a scan.
"""

import numpy as np
import paddle
import sys

number = 0 if "--control" in sys.argv else 2
flags = np.array([True, True])
equal = paddle.to_tensor(flags) == number
np.testing.assert_array_equal(equal.numpy(), flags == number)
