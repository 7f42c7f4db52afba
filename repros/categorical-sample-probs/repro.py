"""Categorical should draw each class as often as its probs() says.

sample() takes the softmax of the argument, while probs() divides it by its sum.
"""

import numpy as np
import paddle
import sys
from paddle.distribution import Categorical

paddle.seed(0)
weights = [1.0, 1.0] if "--control" in sys.argv else [1.0, 4.0]
classes = Categorical(paddle.to_tensor(weights))
stated = classes.probs(paddle.to_tensor([0, 1])).numpy()
drawn = np.bincount(classes.sample([10000]).numpy().ravel()) / 10000
np.testing.assert_allclose(drawn, stated, atol=0.05)
