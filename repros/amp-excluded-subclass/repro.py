"""amp.decorate should leave every instance of an excluded class in float32.

It compares exact types, so an instance of a subclass is cast all the same.
"""

import paddle
import sys


class Head(paddle.nn.Linear):
    pass


model = paddle.nn.Sequential(paddle.nn.Conv2D(1, 1, 1), Head(2, 2))
excluded = Head if "--control" in sys.argv else paddle.nn.Linear
paddle.amp.decorate(model, level="O2", dtype="bfloat16", excluded_layers=[excluded])
if model[0].weight.dtype == paddle.float32:
    sys.exit(77)  # this release casts nothing on a CPU
assert model[1].weight.dtype == paddle.float32
