"""yolo_loss should return a loss, be it NaN, or raise an error when the centre of a box is NaN.

It turns the NaN into the index of a grid cell, and crashes. Found by a scan.
"""

import paddle
import sys
from paddle.vision.ops import yolo_loss

centre = 0.5 if "--control" in sys.argv else float("nan")
boxes = paddle.to_tensor([[[centre, 0.5, 0.2, 0.2]]])
labels = paddle.zeros([1, 1], "int32")
features = paddle.zeros([1, 7, 4, 4])
options = {"class_num": 2, "ignore_thresh": 0.7, "downsample_ratio": 8}
try:
    loss = yolo_loss(features, boxes, labels, anchors=[10, 13], anchor_mask=[0], **options)
except (ValueError, IndexError) as error:
    print("rejected:", error)
else:
    print("loss:", loss)
