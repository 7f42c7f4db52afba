"""A Conv1D layer, which Paddle saves as unsqueeze2 and conv2d, should convert for Arm.

The sparse convolution pass reads the filter, which has no data until the model runs, and crashes.
"""

import os
import sys
from paddlelite import lite
from model import op, save

lift = op("unsqueeze2", {"X": "w"}, {"Out": "filter", "XShape": "was"}, axes=[2])
window = {"strides": [1, 1], "paddings": [0, 0], "dilations": [1, 1], "groups": 1}
conv = op("conv2d", {"Input": "x", "Filter": "filter"}, {"Output": "y"}, **window)
shapes = {"w": [2, 2, 1], "was": [0, 2, 2, 1], "filter": [2, 2, 1, 1]}
ops, stored = ([conv], "filter") if "--control" in sys.argv else ([lift, conv], "w")
save("net", {"x": [1, 2, 1, 8], "y": [1, 2, 1, 8], **shapes}, ops, {stored: [1] * 4})

opt = lite.Opt()
opt.set_model_dir("net")
opt.set_valid_places("arm")
opt.set_sparse_model(True)
opt.set_optimize_out("converted")
opt.run()
assert os.path.exists("converted.nb")
