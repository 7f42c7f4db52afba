"""t[None, :, index] should pick along the same axis as in NumPy.

The None shifts the index tensor to another axis.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.")):
    sys.exit(77)  # A tensor index can't be combined with others yet.

cube = np.arange(24, dtype="float32").reshape(2, 3, 4)
pick = np.array([1, 0, 1])
t, index = paddle.to_tensor(cube), paddle.to_tensor(pick)
got = t[:, index][None] if "--control" in sys.argv else t[None, :, index]
np.testing.assert_array_equal(got.numpy(), cube[None, :, pick])
