"""A sparse tensor that holds only zeros should get a gradient with no stored element.

After backward() through sparse.reshape, its gradient is None.
"""

import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.")):
    sys.exit(77)  # The default dynamic mode has no sparse tensors yet.

corner = 1.0 if "--control" in sys.argv else 0.0
x = paddle.to_tensor([[corner, 0.0], [0.0, 0.0]]).to_sparse_coo(2)
x.stop_gradient = False
paddle.sparse.reshape(x, [4, 1]).backward()
assert x.grad is not None
