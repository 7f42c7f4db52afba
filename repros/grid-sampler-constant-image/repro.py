"""grid_sampler should give a trainable grid its gradient when the image is plain data.

The backward pass writes the image's gradient too, and crashes.
"""

import numpy as np
import paddle
import contextlib
import sys

if paddle.__version__.startswith("1."):
    import paddle.fluid as fluid

    eager = fluid.dygraph.guard(fluid.CPUPlace())
    tensor, sample = fluid.dygraph.to_variable, fluid.layers.grid_sampler
else:
    eager = contextlib.nullcontext()
    tensor, sample = paddle.to_tensor, paddle.nn.functional.grid_sample

with eager:
    image = tensor(np.arange(4, dtype="float32").reshape(1, 1, 2, 2))
    image.stop_gradient = "--control" not in sys.argv
    grid = tensor(np.zeros([1, 2, 2, 2], "float32"))
    grid.stop_gradient = False
    sample(image, grid).backward()
    np.testing.assert_allclose(grid.gradient()[0, 0, 0], [0.5, 1.0])
