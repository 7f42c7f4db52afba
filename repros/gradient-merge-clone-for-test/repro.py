"""clone(for_test=True) should drop the optimizer from a program that merges gradients.

It trips over the conditional block that holds the update, and raises.
"""

import paddle
import sys

paddle.enable_static()
x = paddle.static.data("x", [1, 2], "float32")
loss = paddle.mean(paddle.static.nn.fc(x, 1))
optimizer = paddle.fluid.optimizer.SGD(0.1)
if "--control" not in sys.argv:
    optimizer = paddle.fluid.optimizer.GradientMergeOptimizer(optimizer, k_steps=2)
optimizer.minimize(loss)

for_test = paddle.static.default_main_program().clone(for_test=True)
assert "sgd" not in [op.type for block in for_test.blocks for op in block.ops]
