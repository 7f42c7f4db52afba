"""NumPy integers should work as the bounds of a slice, as Python's do.

They are rejected as not being integers, or misread.
"""

import numpy as np
import paddle
import contextlib
import sys

if paddle.__version__.startswith("1."):
    import paddle.fluid as fluid

    eager = fluid.dygraph.guard(fluid.CPUPlace())
    tensor = fluid.dygraph.to_variable
else:
    eager = contextlib.nullcontext()
    tensor = paddle.to_tensor

bounds = np.array([2, 5], "int32")
start, stop = bounds.tolist() if "--control" in sys.argv else bounds
rows = np.arange(16, dtype="float32").reshape(8, 2)
with eager:
    try:
        got = tensor(rows)[start:stop].numpy()
    except Exception as error:
        if "only allows" in str(error):
            raise
        got = repr(error)  # 1.8.0 and 1.8.1 read random bounds, which are sometimes refused.
np.testing.assert_array_equal(got, rows[2:5])
