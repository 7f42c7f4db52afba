"""`a and f()` should not run f when the tensor a is false, with or without to_static.

The converted function always runs the right-hand side, so its side effect takes place.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def mark(flags):
    flags[0] = 1
    return flags > 0


def mark_if(enabled):
    flags = paddle.zeros([1], "int32")
    both = enabled and mark(flags)
    return flags, both


run = mark_if if "--control" in sys.argv else paddle.jit.to_static(mark_if)
flags, _ = run(paddle.to_tensor([False]))
np.testing.assert_array_equal(flags.numpy(), [0])
