"""log_sigmoid(-inf) should be -inf, the logarithm of zero.

It is NaN, although every large negative number is handled well.
"""

import numpy as np
import paddle
import sys

masked = -1e30 if "--control" in sys.argv else -np.inf
logits = paddle.to_tensor(np.array([0.0, masked], "float32"))
result = paddle.nn.functional.log_sigmoid(logits)
np.testing.assert_allclose(result.numpy(), [np.log(0.5), masked], rtol=1e-5)
