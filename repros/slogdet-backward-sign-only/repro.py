"""compat.slogdet should get through a backward pass from its sign alone.

Its backward kernel reads the missing gradient of the logarithm, and crashes. Found by a scan.
"""

import paddle
import sys

x = paddle.to_tensor([[2.0, 1.0], [0.5, 4.0]], stop_gradient=False)
sign, logarithm = paddle.compat.slogdet(x)
loss = sign + logarithm if "--control" in sys.argv else sign
loss.sum().backward()
