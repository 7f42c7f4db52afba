"""exp(inf + 0j) should be inf + 0j, as in C99 and NumPy.

Its imaginary part is NaN.
"""

import numpy as np
import paddle
import sys

real = 2.0 if "--control" in sys.argv else np.inf
z = np.array([complex(real, 0.0)], "complex64")
result = paddle.exp(paddle.to_tensor(z)).numpy()
np.testing.assert_array_equal(result.imag, [0.0])
