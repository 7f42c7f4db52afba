"""Picking rows from a tensor that has none should raise an out-of-range error.

It returns a tensor on some releases, and crashes on others.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # A tensor of rows can't be an index yet.

control = "--control" in sys.argv
table = paddle.to_tensor(np.zeros([3 if control else 0, 3, 2], "float32"))
rows = paddle.to_tensor([[1, 0], [2, 1]])
try:
    picked = table[rows]
except (IndexError, ValueError) as error:
    print("rejected:", error)
else:
    assert control, f"out-of-range rows were accepted, giving shape {picked.shape}"
