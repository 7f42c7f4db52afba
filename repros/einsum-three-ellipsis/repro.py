"""einsum("...,...,...->...") should give the elementwise product of its three operands.

It raises an error about a subscript that the caller never wrote.
"""

import numpy as np
import paddle
import sys

values = np.arange(8, dtype="float32").reshape(4, 2)
t = paddle.to_tensor(values)
equation = "ij,ij,ij->ij" if "--control" in sys.argv else "...,...,...->..."
np.testing.assert_allclose(paddle.einsum(equation, t, t, t).numpy(), values**3)
