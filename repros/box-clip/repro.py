"""box_clip reads the last LoD level of an input that has none. --gpu runs the GPU kernel."""

import importlib
import sys

import numpy as np
import paddle

boxes = np.arange(24, dtype="float32").reshape(3, 2, 4)
im_info = np.array([[10, 10, 1]], dtype="float32")
gpu = "--gpu" in sys.argv
release = tuple(int(part) for part in paddle.__version__.split(".")[:2])


def box_clip(lod):
    if not (1, 0) <= release < (3, 0):  # a build from source calls itself 0.0.0
        paddle.set_device("gpu" if gpu else "cpu")
        tensor = paddle.to_tensor(boxes)
        tensor.get_tensor().set_lod(lod)
        return paddle._C_ops.box_clip(tensor, paddle.to_tensor(im_info)).numpy()

    # What fluid.layers.box_clip does; 2.5 removed that wrapper and kept the operator.
    if release >= (2, 0):
        paddle.enable_static()
    fluid = importlib.import_module("paddle.base" if release >= (2, 6) else "paddle.fluid")
    place = fluid.CUDAPlace(0) if gpu else fluid.CPUPlace()
    block = fluid.Program().global_block()
    x = block.create_var(name="boxes", shape=boxes.shape, dtype="float32")
    info = block.create_var(name="im_info", shape=im_info.shape, dtype="float32")
    out = block.create_var(name="out", dtype="float32")
    block.append_op(type="box_clip", inputs={"Input": x, "ImInfo": info}, outputs={"Output": out})
    tensor = fluid.LoDTensor()
    tensor.set(boxes, place)
    tensor.set_lod(lod)
    feed = {"boxes": tensor, "im_info": im_info}
    return np.array(fluid.Executor(place).run(block.program, feed, [out], return_numpy=False)[0])


assert np.array_equal(box_clip(lod=[[0, 3]]), boxes.clip(0, 9)), "wrong result with a LoD"
if "--control" not in sys.argv:
    try:
        box_clip(lod=[])  # SIGSEGV
    except Exception as error:
        print("Refused cleanly:", error)
