"""A parameter that is broadcast in a product should get its gradient from a second derivative.

The third-order gradient kernel writes past the parameter-sized buffer.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.")):
    sys.exit(77)  # These operators have no third derivative yet.

gain = paddle.to_tensor([0.5], stop_gradient=False)
x = paddle.to_tensor(np.linspace(-1, 1, 9, dtype="float32").reshape(9, 1), stop_gradient=False)
hidden = paddle.nn.Linear(1, 1)(x)
factor = paddle.broadcast_to(gain, hidden.shape) if "--control" in sys.argv else gain
y = paddle.tanh(hidden) * (1 + factor * hidden)
(first,) = paddle.grad(y, x, create_graph=True)
(second,) = paddle.grad(first, x, create_graph=True)
second.sum().backward()
assert list(gain.grad.shape) == [1], gain.grad.shape
