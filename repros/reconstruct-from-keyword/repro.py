"""reconstruct_from_ should take `other` by keyword, or raise a TypeError.

It reads a positional argument that is not there, and crashes. Found by a scan.
"""

import paddle
import sys

target, source = paddle.to_tensor([1.0]), paddle.to_tensor([2.0])
try:
    if "--control" in sys.argv:
        target.reconstruct_from_(source)
    else:
        target.reconstruct_from_(other=source)
except TypeError as error:
    print("rejected:", error)
else:
    assert target.tolist() == [2.0], target
