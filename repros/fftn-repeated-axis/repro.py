"""fftn should transform an axis twice when it is named twice, as NumPy does, or raise an error.

A C++ exception is left uncaught, and the process aborts. Found by a scan.
"""

import numpy as np
import paddle
import sys

data = np.arange(6.0).reshape(2, 3)
axes = (0, 1) if "--control" in sys.argv else (-1, 1)
try:
    spectrum = paddle.fft.fftn(paddle.to_tensor(data), axes=axes)
except (ValueError, RuntimeError, SystemError) as error:
    print("rejected:", error)
else:
    np.testing.assert_allclose(spectrum.numpy(), np.fft.fftn(data, axes=axes), atol=1e-6)
