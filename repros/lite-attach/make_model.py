"""Write two tiny models with no weights, as the ProgramDesc of Paddle's framework.proto.

model/ holds the two operators of a YOLOv3 saved by Paddle 2.0 that Paddle-Lite 2.6 does not know:
nearest_interp_v2 and multiclass_nms3. control/ holds relu and multiclass_nms in their places.
"""

import os
import struct

FP32, LOD_TENSOR, FEED_MINIBATCH, FETCH_LIST = 5, 7, 9, 10  # VarType.Type
ATTRIBUTES = {int: (0, 3), float: (1, 4), str: (2, 5), bool: (6, 10)}  # AttrType, field number
INPUTS = {"image": [1, 1, 2, 2], "boxes": [1, 1, 4], "scores": [1, 1, 1]}
RESIZE = {"out_h": 4, "out_w": 4, "align_corners": False, "interp_method": "nearest"}
NMS = {"background_label": -1, "keep_top_k": 9, "nms_top_k": 9, "normalized": True}
THRESHOLDS = {"score_threshold": 0.1, "nms_threshold": 0.5, "nms_eta": 1.0}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value % 2**64)
    if isinstance(value, float):
        return varint(number << 3 | 5) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def variable(name, kind=LOD_TENSOR, dims=(-1,)):
    tensor = field(1, FP32) + b"".join(field(2, size) for size in dims)
    var_type = field(1, kind) + (field(3, field(1, tensor)) if kind == LOD_TENSOR else b"")
    return field(3, field(1, name) + field(2, var_type) + field(3, kind != LOD_TENSOR))


def operator(kind, inputs, outputs, **attributes):
    desc = field(3, kind)
    for number, slots in [(1, inputs), (2, outputs)]:
        desc += b"".join(field(number, field(1, s) + field(2, name)) for s, name in slots.items())
    for name, value in attributes.items():
        attr_type, number = ATTRIBUTES[type(value)]
        desc += field(4, field(1, name) + field(2, attr_type) + field(number, value))
    return field(4, desc)


def write(folder, resize, nms):
    block = field(1, 0) + field(2, -1) + variable("resized") + variable("kept") + variable("count")
    block += variable("feed", FEED_MINIBATCH) + variable("fetch", FETCH_LIST)
    for col, (name, dims) in enumerate(INPUTS.items()):
        block += variable(name, dims=dims) + operator("feed", {"X": "feed"}, {"Out": name}, col=col)
    block += operator(resize, {"X": "image"}, {"Out": "resized"}, **RESIZE)
    outputs = {"Out": "kept", "NmsRoisNum": "count"} if nms.endswith("3") else {"Out": "kept"}
    block += operator(nms, {"BBoxes": "boxes", "Scores": "scores"}, outputs, **NMS, **THRESHOLDS)
    for col, name in enumerate(["kept", "resized"]):
        block += operator("fetch", {"X": name}, {"Out": "fetch"}, col=col)
    os.makedirs(folder, exist_ok=True)
    with open(folder + "/__model__", "wb") as file:
        file.write(field(1, block))


write("model", "nearest_interp_v2", "multiclass_nms3")
write("control", "relu", "multiclass_nms")
