"""logaddexp(-inf, -inf) should be -inf: two probabilities of zero add up to zero.

It is NaN, and so is logaddexp(inf, inf).
"""

import numpy as np
import paddle
import sys

x = np.array([-np.inf, np.inf], "float32")
y = np.zeros(2, "float32") if "--control" in sys.argv else x
total = paddle.logaddexp(paddle.to_tensor(x), paddle.to_tensor(y))
np.testing.assert_allclose(total.numpy(), np.logaddexp(x, y))
