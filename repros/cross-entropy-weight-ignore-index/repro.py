"""cross_entropy should skip samples labelled ignore_index, with class weights as without.

With weights it rejects an ignored label, such as 255, for not being a class.
"""

import numpy as np
import paddle
import sys

logits = paddle.to_tensor(np.zeros([3, 4], "float32"))
labels = paddle.to_tensor(np.array([0, 255, 2], "int64"))
weight = None if "--control" in sys.argv else paddle.ones([4])
loss = paddle.nn.functional.cross_entropy(logits, labels, weight, ignore_index=255, reduction="sum")
np.testing.assert_allclose(loss.numpy(), 2 * np.log(4), rtol=1e-5)
