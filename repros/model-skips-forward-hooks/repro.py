"""paddle.Model should run the forward hooks of its network.

It calls forward() directly, so they are skipped.
"""

import numpy as np
import paddle
import sys

net = paddle.nn.ReLU()
net.register_forward_post_hook(lambda layer, inputs, output: output * 2)
data = np.ones([1, 3], "float32")
if "--control" in sys.argv:
    got = net(paddle.to_tensor(data)).numpy()
else:
    model = paddle.Model(net, paddle.static.InputSpec([None, 3], "float32", "x"))
    model.prepare()
    got = model.predict_batch([data])[0]
np.testing.assert_array_equal(got, data * 2)
