"""The gradient of a padded conv2d_transpose should be the same in NHWC as in NCHW.

In NHWC some of it comes from the wrong rows.
"""

import numpy as np
import paddle
import sys

padding = 0 if "--control" in sys.argv else 1
rng = np.random.RandomState(0)
image = rng.rand(1, 2, 4, 4).astype("float32")
kernel = paddle.to_tensor(rng.rand(2, 2, 3, 3).astype("float32"))


def gradient(data, layout):
    x = paddle.to_tensor(np.ascontiguousarray(data), stop_gradient=False)
    y = paddle.nn.functional.conv2d_transpose(x, kernel, padding=padding, data_format=layout)
    return paddle.grad((y * y).sum(), x)[0].numpy()


want = gradient(image, "NCHW").transpose(0, 2, 3, 1)
got = gradient(image.transpose(0, 2, 3, 1), "NHWC")
np.testing.assert_allclose(got, want, rtol=1e-4)
