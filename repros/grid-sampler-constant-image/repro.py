"""grid_sampler should give a trainable grid its gradient when the image is plain data.

The backward pass writes the image's gradient too, and crashes.
"""

import numpy as np
import paddle.fluid as fluid
import sys

with fluid.dygraph.guard(fluid.CPUPlace()):
    image = fluid.dygraph.to_variable(np.arange(4, dtype="float32").reshape(1, 1, 2, 2))
    image.stop_gradient = "--control" not in sys.argv
    grid = fluid.dygraph.to_variable(np.zeros([1, 2, 2, 2], "float32"))
    grid.stop_gradient = False
    fluid.layers.reduce_sum(fluid.layers.grid_sampler(image, grid)).backward()
    np.testing.assert_allclose(grid.gradient()[0, 0, 0], [0.5, 1.0])
