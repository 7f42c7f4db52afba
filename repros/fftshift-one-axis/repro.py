"""fftshift should move the zero frequency of a vector to its middle.

Its one shift is converted from a vector to a Python number, which recent versions of NumPy refuse.
Found by a scan.
"""

import numpy as np
import paddle
import sys

spectrum = np.arange(6, dtype="float32")
if "--control" in sys.argv:
    spectrum = spectrum.reshape(2, 3)
shifted = paddle.fft.fftshift(paddle.to_tensor(spectrum))
np.testing.assert_array_equal(shifted.numpy(), np.fft.fftshift(spectrum))
