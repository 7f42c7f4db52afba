"""In t[rows, mask], a 2-D mask should use up two axes, as in NumPy.

The result keeps the last axis. Found by a scan.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.")):
    sys.exit(77)  # A mask can't be combined with other indices yet.

cube = np.arange(27, dtype="float32").reshape(3, 3, 3)
rows, mask = np.array([[0], [2]]), np.eye(3, dtype=bool)
t, index = paddle.to_tensor(cube), paddle.to_tensor(rows)
if "--control" in sys.argv:
    i, j = (paddle.to_tensor(axis.copy()) for axis in mask.nonzero())
    got = t[index, i, j]
else:
    got = t[index, paddle.to_tensor(mask)]
np.testing.assert_array_equal(got.numpy(), cube[rows, mask])
