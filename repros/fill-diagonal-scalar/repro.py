"""fill_diagonal_ should raise an error for a 0-D tensor, which has no diagonal.

It dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

control = "--control" in sys.argv
t = paddle.to_tensor(np.zeros([2, 2] if control else [], "float32"))
try:
    t.fill_diagonal_(1.0)
except (ValueError, AssertionError) as error:
    print("rejected:", error)
else:
    assert control, "a tensor without a diagonal was accepted"
