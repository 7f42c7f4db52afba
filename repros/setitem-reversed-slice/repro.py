"""t[4:-5:-1] = v on five elements should leave the first alone, as it does in NumPy.

The first element is overwritten too.
"""

import numpy as np
import paddle
import sys

end = 0 if "--control" in sys.argv else -5
want = np.zeros([5], "float32")
t = paddle.to_tensor(want)
t[4:end:-1] = 1.0
want[4:end:-1] = 1.0
np.testing.assert_array_equal(t.numpy(), want)
