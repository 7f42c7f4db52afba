"""numpy() on a sparse COO tensor should convert it or raise an error.

It crashes the process.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.")):
    sys.exit(77)  # The default dynamic mode has no sparse tensors yet.

dense = np.array([[0.0, 2.0], [3.0, 0.0]], "float32")
tensor = paddle.to_tensor(dense).to_sparse_coo(2)
if "--control" in sys.argv:
    tensor = tensor.to_dense()
try:
    back = tensor.numpy()
except (ValueError, TypeError, RuntimeError) as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(back, dense)
