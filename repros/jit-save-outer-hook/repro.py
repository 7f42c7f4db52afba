"""A saved layer should compute what the layer does, with its forward hooks.

jit.save drops the hooks of the outermost layer.
"""

import numpy as np
import paddle
import sys


def double(layer, inputs, output):
    return output * 2


net = paddle.nn.Sequential(paddle.nn.Linear(3, 2))
hooked = net[0] if "--control" in sys.argv else net
hooked.register_forward_post_hook(double)
x = paddle.ones([1, 3])
want = net(x).numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([None, 3])])
np.testing.assert_allclose(paddle.jit.load("./net")(x).numpy(), want, atol=1e-5)
