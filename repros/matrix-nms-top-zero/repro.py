"""matrix_nms should keep no box when nms_top_k is 0, or raise an error.

It crashes the process. Found by a scan.
"""

import paddle
import sys

boxes = paddle.to_tensor([[[0.0, 0.0, 0.5, 0.5]]])
scores = paddle.to_tensor([[[0.1], [0.9]]])
top = 1 if "--control" in sys.argv else 0
try:
    kept = paddle.vision.ops.matrix_nms(boxes, scores, 0.5, 0.1, nms_top_k=top, keep_top_k=5)[0]
except ValueError as error:
    print("rejected:", error)
else:
    assert kept.shape[0] == top, kept.shape
