"""A LayerList is indexed like a list, so layers[-1] = new should replace its last layer.

It adds another layer under the name "-1".
"""

import paddle
import sys

first, new = paddle.nn.ReLU(), paddle.nn.Sigmoid()
layers = paddle.nn.LayerList([first, paddle.nn.Tanh()])
layers[1 if "--control" in sys.argv else -1] = new
assert list(layers) == [first, new]
