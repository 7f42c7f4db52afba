"""Dropout(p, 1) should drop whole columns, as it did up to 3.2.

A new parameter, `inplace`, took the place of `axis`, so single elements are dropped.
Found by a scan.
"""

import paddle
import sys

paddle.seed(0)
control = "--control" in sys.argv
layer = paddle.nn.Dropout(0.5, axis=1) if control else paddle.nn.Dropout(0.5, 1)
dropped = layer(paddle.ones([16, 16])).numpy() == 0
assert (dropped == dropped[0]).all(), "the rows differ"
