"""Either row of a 2 x 0 edge list should pick no elements.

The first does, and the second raises an error about the size of its memory.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.", "2.5.")):
    sys.exit(77)  # An empty tensor can't be an index yet.

nodes = paddle.to_tensor(np.zeros([2], "float32"))[paddle.to_tensor(np.zeros([0], "int64"))]
edges = paddle.empty([2, 0], "int64")
picked = nodes[edges[0 if "--control" in sys.argv else 1]]
assert list(picked.shape) == [0], picked.shape
