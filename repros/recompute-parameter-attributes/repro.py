"""A function under recompute should see its parameter's Python attributes on both of its runs.

The second run gets a bare copy, so a main_grad that mixed-precision training attaches is missed.
"""

import paddle
import sys
from paddle.distributed.fleet.utils import recompute

weight = paddle.create_parameter([2], "float32")
weight.main_grad = paddle.zeros([2])
seen = []


def square(w):
    seen.append(hasattr(w, "main_grad"))
    return w * w


if "--control" in sys.argv:
    out = square(weight)
else:
    out = recompute(square, weight, preserve_rng_state=False)
out.sum().backward()
assert all(seen), seen
