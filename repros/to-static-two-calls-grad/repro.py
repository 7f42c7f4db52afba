"""Two calls of a to_static layer should each back-propagate through their own input.

When the loss uses the results in the opposite order, each call gets the other's saved input.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


class Scale(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.weight = self.create_parameter([1])

    def forward(self, x):
        return x * self.weight


layer = paddle.jit.to_static(Scale())
first = layer(paddle.to_tensor([1.0]))
second = layer(paddle.to_tensor([10.0]))
loss = first * 2 + second * 3 if "--control" in sys.argv else second * 3 + first * 2
loss.backward()
np.testing.assert_allclose(layer.weight.gradient(), [32.0])
