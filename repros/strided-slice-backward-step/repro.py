"""strided_slice with a negative step should start at its start, as NumPy does.

When the step does not divide the range, it counts from the other end.
"""

import numpy as np
import paddle
import contextlib
import sys

if paddle.__version__.startswith("1."):
    import paddle.fluid as fluid

    eager = fluid.dygraph.guard(fluid.CPUPlace())
    tensor, strided_slice = fluid.dygraph.to_variable, fluid.layers.strided_slice
else:
    eager = contextlib.nullcontext()
    tensor, strided_slice = paddle.to_tensor, paddle.strided_slice

step = -1 if "--control" in sys.argv else -4
values = np.arange(8, dtype="float32")
with eager:
    got = strided_slice(tensor(values), axes=[0], starts=[6], ends=[0], strides=[step]).numpy()
np.testing.assert_array_equal(got, values[6:0:step])
