"""paddle.flops should count the 2**31 multiplications of a large linear layer.

The count overflows a 32-bit integer.
"""

import paddle
import sys

if paddle.__version__.startswith("2.0."):
    sys.exit(77)  # There flops needs prettytable, which Paddle does not install.

rows = 2 if "--control" in sys.argv else 2048
net = paddle.nn.Sequential(paddle.nn.Linear(1024, 1024, bias_attr=False))
counted = paddle.flops(net, [rows, 1024])
assert counted == rows * 1024 * 1024, counted
