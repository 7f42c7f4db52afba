"""The gradient of Tensor.unfold should count an element once for each window that holds it.

Each window overwrites the gradient of the one before.
"""

import numpy as np
import paddle
import sys

step, want = (3, [1] * 6) if "--control" in sys.argv else (1, [1, 2, 3, 3, 2, 1])
signal = paddle.to_tensor(np.arange(6, dtype="float32"), stop_gradient=False)
(signal.unfold(0, 3, step) * 1.0).sum().backward()
np.testing.assert_array_equal(signal.grad.numpy(), want)
