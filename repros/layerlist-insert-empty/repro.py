"""insert(0, layer) should add the first layer to an empty LayerList, as it does to a list.

It rejects the index.
"""

import paddle
import sys

first = paddle.nn.ReLU()
layers = paddle.nn.LayerList([paddle.nn.Tanh()] if "--control" in sys.argv else [])
layers.insert(0, first)
assert layers[0] is first
