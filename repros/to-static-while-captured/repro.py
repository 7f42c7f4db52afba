"""static.nn.while_loop in a full-graph to_static function should run or raise an error.

It crashes when the body reads an eager tensor from outside.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too
control = "--control" in sys.argv
increment = paddle.to_tensor(np.array([2.0], "float32"))


def below_limit(total):
    return total < 5


def advance(total):
    return [total + (paddle.full([1], 2.0) if control else increment) * 1.0]


def count(start):
    return paddle.static.nn.while_loop(below_limit, advance, [start])[0]


try:
    out = paddle.jit.to_static(count)(paddle.zeros([1]))
except (ValueError, TypeError) as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(out.numpy(), [6.0])
