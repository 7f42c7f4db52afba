"""as_real should pair the real and imaginary part of each element.

It ignores the strides of a transposed tensor, and returns the elements in the wrong order.
"""

import numpy as np
import paddle
import sys

z = (np.arange(6) * (1 + 10j)).astype("complex64").reshape(2, 3)
if "--control" in sys.argv:
    transposed = paddle.to_tensor(z.T.copy())
else:
    transposed = paddle.to_tensor(z).transpose([1, 0])
pairs = paddle.as_real(transposed)
np.testing.assert_array_equal(pairs.numpy(), np.stack([z.T.real, z.T.imag], axis=-1))
