"""A Sequential of named layers should give a layer by its name, as its documentation shows.

It compares the name with its length, and raises.
"""

import paddle
import sys

head = paddle.nn.Linear(2, 2)
net = paddle.nn.Sequential(("head", head), ("act", paddle.nn.ReLU()))
found = net.head if "--control" in sys.argv else net["head"]
assert found is head
