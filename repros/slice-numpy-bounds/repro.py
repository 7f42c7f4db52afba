"""NumPy integers should work as the bounds of a slice, as Python's do.

They are rejected as not being integers.
"""

import numpy as np
import paddle.fluid as fluid
import sys

bounds = np.array([2, 5], "int32")
start, stop = bounds.tolist() if "--control" in sys.argv else bounds
rows = np.arange(16, dtype="float32").reshape(8, 2)
with fluid.dygraph.guard(fluid.CPUPlace()):
    got = fluid.dygraph.to_variable(rows)[start:stop].numpy()
np.testing.assert_array_equal(got, rows[2:5])
