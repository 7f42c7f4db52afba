"""sparse_coo_tensor should take its shape as a list or a tuple, as its documentation says.

It compares a tuple with a list, and raises a TypeError.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.")):
    sys.exit(77)  # The default dynamic mode has no sparse tensors yet.

shape = [2, 2] if "--control" in sys.argv else (2, 2)
matrix = paddle.sparse.sparse_coo_tensor([[0, 1], [1, 0]], [5.0, 7.0], shape)
np.testing.assert_array_equal(matrix.to_dense().numpy(), [[0.0, 5.0], [7.0, 0.0]])
