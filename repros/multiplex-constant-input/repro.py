"""multiplex should give one input its gradient when another needs none.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

first = paddle.to_tensor([[1.0], [2.0]], stop_gradient=False)
second = paddle.to_tensor([[3.0], [4.0]], stop_gradient="--control" not in sys.argv)
choice = paddle.to_tensor([[0], [1]], "int32")
paddle.multiplex([first, second], choice).sum().backward()
np.testing.assert_array_equal(np.array(first.grad), [[1.0], [0.0]])
