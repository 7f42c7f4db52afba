"""The CTC loss of an empty target should be that of the path that holds only blanks.

If all the targets of a batch are empty, the process dies with SIGFPE. Found by a scan.
"""

import numpy as np
import paddle
import sys

logits = paddle.zeros([4, 2, 3])  # 4 steps, 2 samples and 3 equally likely classes
labels = paddle.to_tensor([[1], [2]], "int32")
steps = paddle.to_tensor([4, 4], "int64")
lengths = paddle.to_tensor([0, 1 if "--control" in sys.argv else 0], "int64")
loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")
np.testing.assert_allclose(loss.numpy()[0], 4 * np.log(3), rtol=1e-5)
