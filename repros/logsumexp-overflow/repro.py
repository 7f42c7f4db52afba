"""logsumexp of finite values should be finite.

It exponentiates without subtracting the maximum, and returns inf from about 89 upwards.
"""

import numpy as np
import paddle.fluid as fluid
import paddle
import sys

logsumexp = getattr(paddle, "logsumexp", None) or fluid.layers.logsumexp
peak = 50.0 if "--control" in sys.argv else 100.0
with fluid.dygraph.guard(fluid.CPUPlace()):
    got = logsumexp(fluid.dygraph.to_variable(np.full([2], peak, "float32"))).numpy()
np.testing.assert_allclose(got, peak + np.log(2), rtol=1e-6)
