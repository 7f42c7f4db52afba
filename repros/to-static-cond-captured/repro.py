"""static.nn.cond in a full-graph to_static function should run or raise an error.

It crashes when a branch reads an eager tensor from outside.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too
control = "--control" in sys.argv
offset = paddle.to_tensor(np.array([3.0, 3.0], "float32"))


def doubled():
    return (paddle.full([2], 3.0) if control else offset) * 2.0


def ones():
    return paddle.ones([2])


def choose(flag):
    return paddle.static.nn.cond(flag, doubled, ones)


try:
    out = paddle.jit.to_static(choose)(paddle.to_tensor(True))
except (ValueError, TypeError) as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(out.numpy(), [6.0, 6.0])
