"""x[-7:2] on four elements should start at the first one, as it does in NumPy.

It starts somewhere else.
"""

import numpy as np
import paddle.fluid as fluid
import sys

start = -4 if "--control" in sys.argv else -7
values = np.arange(4, dtype="float32")
with fluid.dygraph.guard(fluid.CPUPlace()):
    got = fluid.dygraph.to_variable(values)[start:2].numpy()
np.testing.assert_array_equal(got, values[start:2])
