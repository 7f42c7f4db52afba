"""fractional_max_pool2d should return an empty result for an output_size of 0, or raise an error.

It dies with SIGFPE. Found by a scan.
"""

import paddle
import sys

pool = paddle.nn.functional.fractional_max_pool2d
size = 2 if "--control" in sys.argv else 0
try:
    out = pool(paddle.ones([1, 1, 7, 7]), output_size=size, random_u=0.3)
except ValueError as error:
    print("rejected:", error)
else:
    assert out.shape == [1, 1, size, size], out.shape
