"""The softmax of a CSR matrix without columns should be empty, or raise an error.

It crashes the process. Found by a scan.
"""

import paddle
import sys

softmax = paddle.sparse.nn.functional.softmax
columns = 2 if "--control" in sys.argv else 0
try:
    result = softmax(paddle.ones([3, columns]).to_sparse_csr())
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert result.shape == [3, columns], result.shape
