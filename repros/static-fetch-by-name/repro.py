"""Executor.run should take variable names in fetch_list, as its documentation shows.

Asking an operator's result for its name raises an error.
"""

import numpy as np
import paddle
import sys

paddle.enable_static()
program = paddle.static.Program()
with paddle.static.program_guard(program):
    average = paddle.mean(paddle.static.data("v", [None], "float32"))
fetch = average if "--control" in sys.argv else average.name
executor = paddle.static.Executor(paddle.CPUPlace())
(got,) = executor.run(program, feed={"v": np.array([1, 3], "float32")}, fetch_list=[fetch])
np.testing.assert_allclose(got, 2.0)
