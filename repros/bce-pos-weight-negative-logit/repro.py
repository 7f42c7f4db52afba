"""pos_weight should scale the whole loss of a positive label in binary_cross_entropy_with_logits.

For a negative logit it scales only the logarithmic term, so a badly missed label is not weighted.
"""

import numpy as np
import paddle
import sys

logit = 10.0 if "--control" in sys.argv else -10.0
loss = paddle.nn.functional.binary_cross_entropy_with_logits(
    paddle.to_tensor([logit]), paddle.ones([1]), pos_weight=paddle.to_tensor([4.0])
)
np.testing.assert_allclose(loss.numpy(), 4 * np.log1p(np.exp(-logit)), atol=1e-4)
