"""LSTM should return no steps for a sequence that has none, or raise an error.

It dies with SIGFPE, as GRU does. Found by a scan.
"""

import numpy as np
import paddle
import sys

steps = 1 if "--control" in sys.argv else 0
sequences = paddle.to_tensor(np.zeros([2, steps, 4], "float32"))
try:
    outputs, _ = paddle.nn.LSTM(4, 8)(sequences)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert outputs.shape == [2, steps, 8], outputs.shape
