"""Indexing a 0-D tensor with a 0-D True should give one element, as in NumPy, or raise an error.

It crashes the process.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.")):
    sys.exit(77)  # 0-D tensors are not supported yet.

value, mask = paddle.to_tensor(np.array(2.5)), paddle.to_tensor(np.array(True))
if "--control" in sys.argv:
    value, mask = value.reshape([1]), mask.reshape([1])
try:
    picked = value[mask]
except (IndexError, ValueError) as error:
    print("rejected:", error)
else:
    assert picked.numpy().tolist() == [2.5], picked
