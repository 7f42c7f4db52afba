"""A layer's forward should be converted when to_static code calls it through its class.

It is left as it is, so its dynamic batch size is the placeholder -1 and the reshape is wrong.
"""

import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


class Merge(paddle.nn.Layer):
    def forward(self, x):
        return paddle.reshape(x, [x.shape[0] * 3, 4])


class Outer(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.merge = Merge()
        self.fn = Merge.forward

    def forward(self, x):
        return self.merge(x) if "--control" in sys.argv else self.fn(self.merge, x)


net = paddle.jit.to_static(Outer(), input_spec=[paddle.static.InputSpec([None, 3, 4])])
assert list(net(paddle.ones([2, 3, 4])).shape) == [6, 4]
