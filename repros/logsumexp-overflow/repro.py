"""logsumexp of finite values should be finite.

It exponentiates without subtracting the maximum, and returns inf from about 89 upwards.
"""

import numpy as np
import paddle
import contextlib
import sys

if paddle.__version__.startswith("1."):
    import paddle.fluid as fluid

    eager = fluid.dygraph.guard(fluid.CPUPlace())
    tensor, logsumexp = fluid.dygraph.to_variable, fluid.layers.logsumexp
else:
    eager = contextlib.nullcontext()
    tensor, logsumexp = paddle.to_tensor, paddle.logsumexp

peak = 50.0 if "--control" in sys.argv else 100.0
with eager:
    got = logsumexp(tensor(np.full([2], peak, "float32"))).numpy()
np.testing.assert_allclose(got, peak + np.log(2), rtol=1e-6)
