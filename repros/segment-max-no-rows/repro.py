"""segment_max should return no segments for no rows, or raise an error.

It returns a tensor of -1 rows on some releases, and crashes on others. Found by a scan.
"""

import numpy as np
import paddle
import sys

rows = 1 if "--control" in sys.argv else 0
data = paddle.to_tensor(np.ones([rows, 3], "float32"))
segments = paddle.to_tensor(np.zeros([rows], "int32"))
try:
    largest = paddle.incubate.segment_max(data, segments)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert largest.shape == [rows, 3], largest.shape
