"""equal should compare floats exactly.

It finds 1e-9 equal to 5e-9, although less_than finds the first one smaller.
"""

import paddle
import sys

unit = 1e-6 if "--control" in sys.argv else 1e-9
small = paddle.to_tensor([unit], dtype="float32")
large = paddle.to_tensor([5 * unit], dtype="float32")
assert paddle.less_than(small, large).numpy().all()
assert not paddle.equal(small, large).numpy().any()
