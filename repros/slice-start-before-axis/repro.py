"""x[-7:2] on four elements should start at the first one, as it does in NumPy.

It starts somewhere else.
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

start = -4 if "--control" in sys.argv else -7
values = np.arange(4, dtype="float32")
with eager:
    got = tensor(values)[start:2].numpy()
np.testing.assert_array_equal(got, values[start:2])
