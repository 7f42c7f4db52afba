"""yolo_loss should get through a backward pass in which its features need no gradient.

Its backward kernel writes their gradient all the same, and crashes. Found by a scan.
"""

import paddle
import sys

features = paddle.ones([1, 7, 2, 2])
features.stop_gradient = "--control" not in sys.argv
boxes = paddle.to_tensor([[[0.5, 0.5, 0.2, 0.2]]], stop_gradient=False)
labels = paddle.zeros([1, 1], "int32")
loss = paddle.vision.ops.yolo_loss(
    features, boxes, labels, [10, 13], [0], class_num=2, ignore_thresh=0.7, downsample_ratio=8
)
loss.sum().backward()
