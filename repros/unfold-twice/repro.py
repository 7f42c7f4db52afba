"""Unfolding both axes of an image should give its patches.

The second unfold fails, because its input is a view.
"""

import numpy as np
import paddle
import sys

image = np.arange(20, dtype="float32").reshape(4, 5)
strips = paddle.to_tensor(image).unfold(0, 2, 1)
if "--control" in sys.argv:
    strips = paddle.to_tensor(strips.numpy())
patches = strips.unfold(1, 2, 1)
want = np.lib.stride_tricks.sliding_window_view(image, (2, 2))
np.testing.assert_array_equal(patches.numpy(), want)
