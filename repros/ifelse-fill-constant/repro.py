"""Inside an IfElse branch, add fill_constant(rows.shape) to the branch's rows.

--control adds a scalar, which needs no shape.
"""

import sys

import numpy as np
import paddle
import paddle.fluid as fluid

if hasattr(paddle, "enable_static"):
    paddle.enable_static()

IfElse = fluid.layers.IfElse
pred = fluid.layers.create_tensor("float32")
fluid.layers.assign(np.array([[4], [-1], [3], [2]], "float32"), pred)
branches = IfElse(fluid.layers.greater_than(pred, fluid.layers.zeros_like(pred)))
with branches.true_block():
    rows = branches.input(pred)
    if "--control" in sys.argv:
        branches.output(fluid.layers.scale(rows, bias=1.0))
    else:
        branches.output(rows + fluid.layers.fill_constant(rows.shape, "float32", 1.0))
out = branches()[0]

(result,) = fluid.Executor(fluid.CPUPlace()).run(fetch_list=[out])
assert result.ravel().tolist() == [5, 4, 3], "the positive rows did not each grow by one"
