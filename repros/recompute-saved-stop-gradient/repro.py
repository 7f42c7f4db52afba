"""A tensor that a PyLayer saves should keep its stop_gradient under non-reentrant recompute.

It comes back with stop_gradient=True, so a backward that checks the flag skips its gradient.
"""

import paddle
import sys
from paddle.distributed.fleet.utils import recompute

flags = []


class Square(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * x

    @staticmethod
    def backward(ctx, grad):
        (x,) = ctx.saved_tensor()
        flags.append(x.stop_gradient)
        return 2 * x * grad


def block(x):
    return Square.apply(x)


x = paddle.to_tensor([3.0], stop_gradient=False)
reentrant = "--control" in sys.argv
recompute(block, x, use_reentrant=reentrant, preserve_rng_state=False).sum().backward()
assert flags == [False]
