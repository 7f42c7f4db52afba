"""float() of a bfloat16 tensor should give its value.

It gives the raw 16 bits as a number: 16320.0 for 1.5.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.", "2.2.", "2.3.", "2.4.")):
    sys.exit(77)  # astype does not know "bfloat16" yet.

scalar = paddle.to_tensor(np.array(1.5, "float32")).astype("bfloat16")
if "--control" in sys.argv:
    scalar = scalar.astype("float32")
number = float(scalar)
assert number == 1.5, number
