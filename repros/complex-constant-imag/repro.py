"""paddle.complex should give the real part its gradient when the imaginary part needs none.

The backward pass crashes. Found by a scan.
"""

import numpy as np
import paddle
import sys

real = paddle.to_tensor([3.0], stop_gradient=False)
imag = paddle.to_tensor([4.0], stop_gradient="--control" not in sys.argv)
paddle.complex(real, imag).abs().sum().backward()
np.testing.assert_allclose(real.grad.numpy(), [0.6], rtol=1e-5)
