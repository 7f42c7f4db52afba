"""An operator built in another Program inside a to_static function should run or raise an error.

The process aborts when that Program is destroyed while its result is still in use.
"""

import numpy as np
import paddle
import sys

control = "--control" in sys.argv


def is_zero(x):
    program = paddle.static.default_main_program() if control else paddle.static.Program()
    with paddle.static.program_guard(program):
        mask = paddle.equal(x, paddle.zeros_like(x))
    return mask.astype("int32")


static = paddle.jit.to_static(is_zero, full_graph=True)
try:
    out = static(paddle.to_tensor([0.0, 5.0]))
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(out.numpy(), [1, 0])
