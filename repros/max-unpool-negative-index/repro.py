"""max_unpool2d should raise an error for an index below zero.

It checks only the upper bound, and writes before its output. Found by a scan.
"""

import paddle
import sys

index = 0 if "--control" in sys.argv else -(1 << 30)
x = paddle.to_tensor([[[[1.0]]]])
indices = paddle.to_tensor([[[[index]]]], "int32")
try:
    result = paddle.nn.functional.max_unpool2d(x, indices, kernel_size=2)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert result.numpy().sum() == 1, "the value was written somewhere else"
