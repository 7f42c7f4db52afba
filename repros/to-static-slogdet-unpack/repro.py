"""slogdet of a batch should unpack into a sign and a logarithm under to_static, as in eager mode.

The graph gives its result the wrong shape, so it unpacks into one item for each matrix.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def log_determinant(matrices):
    _sign, log = paddle.linalg.slogdet(matrices)
    return log


matrices = paddle.to_tensor(np.array([np.eye(2) * 2] * 3, "float32"))
run = log_determinant if "--control" in sys.argv else paddle.jit.to_static(log_determinant)
np.testing.assert_allclose(run(matrices).numpy(), [np.log(4)] * 3, rtol=1e-5)
