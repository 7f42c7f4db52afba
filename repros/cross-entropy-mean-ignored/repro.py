"""The mean cross entropy should be taken over the samples that are not ignored.

With the default ignore_index of -100 it is divided by all of them, and comes out too small.
"""

import numpy as np
import paddle
import sys

ignored = 1 if "--control" in sys.argv else -100
logits = paddle.to_tensor(np.zeros([4, 4], "float32"))
labels = paddle.to_tensor(np.array([0, ignored, ignored, 2], "int64"))
loss = paddle.nn.functional.cross_entropy(logits, labels)
np.testing.assert_allclose(loss.numpy(), np.log(4), rtol=1e-5)
