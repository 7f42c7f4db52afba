"""Iterating over a Sequential of named layers should yield them in order.

It looks them up under the names "0", "1" and so on, and raises a KeyError.
"""

import paddle
import sys

layers = [paddle.nn.Linear(2, 2), paddle.nn.ReLU()]
names = ["0", "1"] if "--control" in sys.argv else ["head", "act"]
net = paddle.nn.Sequential(*zip(names, layers))
walk = iter(net)
assert next(walk) is layers[0] and next(walk) is layers[1]
