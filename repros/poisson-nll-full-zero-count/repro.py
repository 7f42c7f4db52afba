"""poisson_nll_loss should add Stirling's term only for counts above one.

It gives NaN for a count of zero. Found by a scan.
"""

import numpy as np
import paddle
import sys

count = 2.0 if "--control" in sys.argv else 0.0
log_rates = paddle.to_tensor([0.5, 0.5])
counts = paddle.to_tensor([3.0, count])
loss = paddle.nn.functional.poisson_nll_loss(log_rates, counts, full=True, reduction="none")
assert np.isfinite(loss.numpy()).all(), loss
