"""Python's max of two tensors should give the larger under to_static, or raise an error.

The comparison is not evaluated, so the same argument is returned whatever the values are.
"""

import numpy as np
import paddle
import os
import sys

os.environ["ENABLE_FALL_BACK"] = "False"  # full_graph=True, on releases without that argument too


def larger(a, b):
    return paddle.maximum(a, b) if "--control" in sys.argv else max(a, b)


static = paddle.jit.to_static(larger)
low, high = paddle.to_tensor([1.0]), paddle.to_tensor([2.0])
try:
    results = [static(low, high).numpy(), static(high, low).numpy()]
except TypeError as error:
    print("rejected:", error)
else:
    np.testing.assert_array_equal(results, [[2.0], [2.0]])
