"""Layer.to should move a newly built LSTM.

It raises an error about the layer's dropout state, a buffer that holds no memory yet.
"""

import numpy as np
import paddle
import sys

control = "--control" in sys.argv
rnn = paddle.nn.RNN(paddle.nn.LSTMCell(4, 6)) if control else paddle.nn.LSTM(4, 6)
rnn.to("cpu")
out, _ = rnn(paddle.to_tensor(np.ones([2, 3, 4], "float32")))
assert list(out.shape) == [2, 3, 6], out.shape
