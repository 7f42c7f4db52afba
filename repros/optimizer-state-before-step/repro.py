"""An optimizer's state_dict() should return the state that it has just loaded.

Until its next step the moments are missing, so a checkpoint written then loses them.
"""

import paddle
import sys

net = paddle.nn.Linear(2, 2)


def train(optimizer):
    net(paddle.ones([1, 2])).sum().backward()
    optimizer.step()


first = paddle.optimizer.Adam(parameters=net.parameters())
with paddle.utils.unique_name.guard():  # The same names for both optimizers' moments.
    train(first)
saved = first.state_dict()

resumed = paddle.optimizer.Adam(parameters=net.parameters())
resumed.set_state_dict(saved)
if "--control" in sys.argv:
    with paddle.utils.unique_name.guard():
        train(resumed)
assert sorted(resumed.state_dict()) == sorted(saved)
