"""A reversed strided_slice should stop at the first element, however low its end is.

Some releases return values that are not in the tensor; others leave the first element out.
"""

import numpy as np
import paddle
import sys

end = -3 if "--control" in sys.argv else -10
values = np.array([11, 12, 13], "int64")
got = paddle.strided_slice(paddle.to_tensor(values), [0], starts=[-1], ends=[end], strides=[-1])
np.testing.assert_array_equal(got.numpy(), values[-1:end:-1])
