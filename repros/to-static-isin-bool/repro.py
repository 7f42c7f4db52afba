"""isin should treat boolean tensors alike in eager mode and under to_static.

Eager mode gives the answer, and a dtype check that only runs under to_static refuses them.
"""

import numpy as np
import paddle
import sys


def member(x, pool):
    return paddle.isin(x, pool)


dtype = "int32" if "--control" in sys.argv else "bool"
x = paddle.to_tensor([False, True, True]).astype(dtype)
pool = paddle.to_tensor([False]).astype(dtype)
expected = member(x, pool).numpy()
out = paddle.jit.to_static(member, full_graph=True)(x, pool)
np.testing.assert_array_equal(out.numpy(), expected)
