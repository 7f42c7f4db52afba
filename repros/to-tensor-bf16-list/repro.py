"""to_tensor of a list of bfloat16 scalars should keep their values.

It reads each value as a bit pattern, which gives numbers near zero.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.")):
    sys.exit(77)  # astype does not know "bfloat16" yet.

parts = [paddle.to_tensor(value).astype("bfloat16") for value in (3.0, 8.0)]
if "--control" in sys.argv:
    parts = [part.astype("float32") for part in parts]
got = paddle.to_tensor(parts).astype("float32").numpy().ravel()
np.testing.assert_array_equal(got, [3.0, 8.0])
