"""A dilated kernel that is larger than the input should give an error or an empty result.

In NHWC, where the output would have a side of zero, conv2d crashes the process.
"""

import paddle
import sys

conv2d = paddle.nn.functional.conv2d
height = 5 if "--control" in sys.argv else 4
image = paddle.ones([1, height, 6, 2])
kernel = paddle.ones([2, 2, 3, 1])  # Five rows high, once dilated.
try:
    conv2d(image, kernel, dilation=2, data_format="NHWC")
except (ValueError, RuntimeError) as error:
    print("rejected:", error)
