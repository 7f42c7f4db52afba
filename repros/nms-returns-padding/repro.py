"""nms should return only the indices of the boxes that it keeps.

It pads them with zeros, so the first box is returned again. Found by a scan.
"""

import paddle
import sys

shift = 5.0 if "--control" in sys.argv else 0.1
boxes = paddle.to_tensor([[0.0, 0.0, 1.0, 1.0], [shift, 0.0, shift + 1.0, 1.0]])
kept = paddle.vision.ops.nms(boxes, 0.5).numpy().tolist()
assert kept == ([0, 1] if shift > 1 else [0]), kept
