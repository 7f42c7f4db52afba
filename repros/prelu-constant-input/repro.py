"""prelu should give its weight a gradient when the input is plain data.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

data = paddle.to_tensor([[-2.0, 3.0], [-4.0, 5.0]], stop_gradient="--control" not in sys.argv)
slope = paddle.to_tensor([0.25], stop_gradient=False)
paddle.nn.functional.prelu(data, slope).sum().backward()
np.testing.assert_array_equal(np.array(slope.grad), [-6.0])
