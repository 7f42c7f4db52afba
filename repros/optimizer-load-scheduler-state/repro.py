"""An Adam with a scheduler should train after loading a state saved before its first step.

It takes the scheduler's entry for saved moments, and raises as it finds none of its own.
"""

import numpy as np
import paddle
import sys

weight = paddle.nn.Linear(1, 1).weight
before = weight.numpy().copy()
rate = 0.1 if "--control" in sys.argv else paddle.optimizer.lr.StepDecay(0.1, step_size=3)
optimizer = paddle.optimizer.Adam(rate, parameters=[weight])
optimizer.set_state_dict(optimizer.state_dict())
weight.sum().backward()
optimizer.step()
np.testing.assert_allclose(weight.numpy(), before - 0.1, atol=1e-4)
