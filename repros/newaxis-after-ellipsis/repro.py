"""t[..., None, :, None] should put a new axis on each side of the last one.

Both new axes land before it.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # None can't be an index yet.

t = paddle.to_tensor(np.zeros([3, 5], "float32"))
got = t.unsqueeze([1, 3]) if "--control" in sys.argv else t[..., None, :, None]
assert got.shape == [3, 1, 5, 1], got.shape
