"""Load a custom operator whose two objects were compiled for different C++ ABIs (see build.sh)."""

import os
import sys

import paddle.fluid as fluid

fluid.load_op_library(os.path.abspath("one_abi.so" if "--control" in sys.argv else "mixed_abi.so"))
assert "noop" in fluid.framework.OpProtoHolder.instance().op_proto_map, "noop is not registered"
