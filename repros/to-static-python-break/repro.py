"""A plain Python loop with a break should work under to_static.

The conversion turns it into a loop of the graph, and fails.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


class Net(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = paddle.nn.Linear(2, 2)

    def forward(self, x):
        for i in range(3):
            if i == 2:
                break
        return self.linear(x)


net = Net()
x = paddle.ones([1, 2])
expected = net(x).numpy()
out = (net if "--control" in sys.argv else paddle.jit.to_static(net))(x)
out.sum().backward()
np.testing.assert_allclose(out.numpy(), expected, rtol=1e-5)
