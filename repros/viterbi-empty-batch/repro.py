"""viterbi_decode should return no paths for an empty batch, or raise an error.

It crashes the process. Found by a scan.
"""

import numpy as np
import paddle
import sys

batch = 1 if "--control" in sys.argv else 0
emissions = paddle.to_tensor(np.ones([batch, 4, 3], "float32"))
lengths = paddle.to_tensor(np.full([batch], 4, "int64"))
try:
    scores, _ = paddle.text.viterbi_decode(emissions, paddle.ones([3, 3]), lengths, False)
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert scores.shape == [batch], scores.shape
