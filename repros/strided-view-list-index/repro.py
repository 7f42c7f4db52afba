"""view[[-1]] should be the last element of a view made with a step.

It is another element of the tensor underneath.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.", "2.6.")):
    sys.exit(77)  # A list index can't hold negative numbers yet.

values = np.arange(1000, dtype="int64")
view = paddle.to_tensor(values)[::7]
if "--control" in sys.argv:
    view = paddle.to_tensor(view.numpy())
np.testing.assert_array_equal(view[[-1]].numpy(), values[::7][[-1]])
