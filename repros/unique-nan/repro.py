"""The counts from unique should add up to the length of its input.

On the CPU, NaNs go uncounted.
"""

import numpy as np
import paddle
import sys

other = 1.0 if "--control" in sys.argv else np.nan
data = np.array([4.0, 4.0, other, other, other], "float32")
values, counts = paddle.unique(paddle.to_tensor(data), return_counts=True)
assert counts.numpy().sum() == data.size, (values.numpy(), counts.numpy())
np.testing.assert_array_equal(np.sort(np.repeat(values.numpy(), counts.numpy())), np.sort(data))
