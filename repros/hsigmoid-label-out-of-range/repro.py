"""HSigmoidLoss should raise an error for a label that is not one of its classes.

It follows that label's path through its weights, and crashes. Found by a scan.
"""

import paddle
import sys

label = 1 if "--control" in sys.argv else 1 << 30
x = paddle.to_tensor([[1.0, 2.0, 3.0]])
loss = paddle.nn.HSigmoidLoss(3, num_classes=5)
try:
    loss(x, paddle.to_tensor([[label]], "int64"))
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert label < 5, "the label was accepted"
