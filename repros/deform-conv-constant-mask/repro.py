"""deform_conv2d should give the image its gradient when the offset and the mask are plain data.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys
from paddle.vision.ops import deform_conv2d

image, weight = paddle.ones([1, 1, 2, 2]), paddle.full([1, 1, 1, 1], 3.0)
offset, mask = paddle.zeros([1, 2, 2, 2]), paddle.ones([1, 1, 2, 2])
image.stop_gradient = weight.stop_gradient = False
offset.stop_gradient = mask.stop_gradient = "--control" not in sys.argv
deform_conv2d(image, offset, weight, mask=mask).sum().backward()
np.testing.assert_allclose(np.array(image.grad), np.full([1, 1, 2, 2], 3.0))
