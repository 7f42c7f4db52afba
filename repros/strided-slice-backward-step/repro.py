"""strided_slice with a negative step should start at its start, as NumPy does.

When the step does not divide the range, it counts from the other end.
"""

import numpy as np
import paddle.fluid as fluid
import sys

step = -1 if "--control" in sys.argv else -4
values = np.arange(8, dtype="float32")
with fluid.dygraph.guard(fluid.CPUPlace()):
    x = fluid.dygraph.to_variable(values)
    got = fluid.layers.strided_slice(x, axes=[0], starts=[6], ends=[0], strides=[step]).numpy()
np.testing.assert_array_equal(got, values[6:0:step])
