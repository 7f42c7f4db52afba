"""cross_entropy should be 100 when the label's logit is 100 below the other one.

On a CPU the shifted logits are clipped at -64, so no loss is ever larger than about 64.
"""

import numpy as np
import paddle
import sys

gap = 50.0 if "--control" in sys.argv else 100.0
logits = paddle.to_tensor([[gap, 0.0]])
loss = paddle.nn.functional.cross_entropy(logits, paddle.to_tensor([[1]]))
np.testing.assert_allclose(loss.numpy(), gap, rtol=1e-5)
