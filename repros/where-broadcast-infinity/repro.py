"""where should take each element from one branch, whatever the other holds.

If the condition is broadcast, an infinity in the branch not taken makes the result NaN.
"""

import numpy as np
import paddle
import sys

scores = np.array([[1.0, 2.0], [3.0, 4.0]], "float32")
masked = np.full((2, 2), -np.inf, "float32")
keep = np.array([[True, False]])
if "--control" in sys.argv:
    keep = np.tile(keep, (2, 1))
chosen = paddle.where(paddle.to_tensor(keep), paddle.to_tensor(scores), paddle.to_tensor(masked))
np.testing.assert_array_equal(chosen.numpy(), np.where(keep, scores, masked))
