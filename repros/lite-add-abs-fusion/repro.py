"""A model that takes abs(x + bias) should run on x86, where both operators have kernels.

The optimizer fuses them, and the fused kernel aborts because it knows no abs.
"""

import sys
from paddlelite import lite
from model import op, save

if not hasattr(lite.Opt, "version"):
    sys.exit(77)  # A release before 2.9: it has no abs kernel for x86.

add = op("elementwise_add", {"X": "x", "Y": "bias"}, {"Out": "sum"}, axis=-1)
last = op("relu" if "--control" in sys.argv else "abs", {"X": "sum"}, {"Out": "y"})
save("net", {"x": [1, 2], "bias": [2], "sum": [1, 2], "y": [1, 2]}, [add, last], {"bias": [1, 1]})

config = lite.CxxConfig()
config.set_model_dir("net")
config.set_valid_places([lite.Place(lite.TargetType.X86, lite.PrecisionType.FP32)])
predictor = lite.create_paddle_predictor(config)
x = predictor.get_input(0)
x.resize([1, 2])
x.set_float_data([2.0, -5.0])
predictor.run()
got = predictor.get_output(0).float_data()
assert got == [3.0, 0.0 if "--control" in sys.argv else 4.0], got
