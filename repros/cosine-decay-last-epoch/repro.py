"""CosineAnnealingDecay resumed with last_epoch should continue its cosine curve.

It takes one step down from the initial rate, whatever the epoch.
"""

import numpy as np
import paddle
import sys

CosineAnnealingDecay = paddle.optimizer.lr.CosineAnnealingDecay
if "--control" in sys.argv:
    scheduler = CosineAnnealingDecay(1.0, T_max=10)
    for _ in range(5):
        scheduler.step()
else:
    scheduler = CosineAnnealingDecay(1.0, T_max=10, last_epoch=4)
assert scheduler.last_epoch == 5
np.testing.assert_allclose(scheduler(), 0.5)  # Halfway down the curve.
