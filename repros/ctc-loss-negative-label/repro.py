"""ctc_loss should reject a label that is not one of the classes.

It uses the label as an index unchecked, and crashes.
"""

import paddle
import sys

label = 1 if "--control" in sys.argv else -(2**30)
labels = paddle.to_tensor([[label]], dtype="int32")
steps, lengths = paddle.to_tensor([4]), paddle.to_tensor([1])
try:
    paddle.nn.functional.ctc_loss(paddle.zeros([4, 1, 3]), labels, steps, lengths)
except (ValueError, IndexError) as error:
    print("rejected:", error)
