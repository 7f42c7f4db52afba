"""A float32 model should convert or reject an input of uint8 pixels.

It reads the bytes as floats and runs past the end of the buffer: garbage for a small image, and
sometimes a crash for a large one.
"""

import numpy as np
from paddlelite import lite
import sys
from model import op, save

shape = [1, 3, 2, 2]
save("net", {"x": shape, "y": shape}, [op("relu", {"X": "x"}, {"Out": "y"})])
config = lite.CxxConfig()
config.set_model_dir("net")
config.set_valid_places([lite.Place(lite.TargetType.X86, lite.PrecisionType.FP32)])
predictor = lite.create_paddle_predictor(config)

pixels = np.ones(shape, "float32" if "--control" in sys.argv else "uint8")
try:
    predictor.get_input(0).from_numpy(pixels)
    predictor.run()
except (TypeError, ValueError, RuntimeError) as error:
    print("rejected:", error)
else:
    assert (predictor.get_output(0).numpy() == 1).all(), "the pixels were misread"
