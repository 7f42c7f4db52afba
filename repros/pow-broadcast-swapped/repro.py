"""x ** y should broadcast as in NumPy when y has more axes than x.

It computes y ** x. Found by a scan.
"""

import numpy as np
import paddle
import sys

base = np.array([3.0, 4.0, 5.0], "float32")
exponent = np.array([[2.0], [1.0]], "float32")
if "--control" in sys.argv:
    base = base.reshape(1, 3)
got = paddle.to_tensor(base) ** paddle.to_tensor(exponent)
np.testing.assert_allclose(got.numpy(), base**exponent, rtol=1e-5)
