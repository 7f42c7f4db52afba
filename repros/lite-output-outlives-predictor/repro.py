"""The array from an output's numpy() should keep its values after the predictor is freed.

It points into the predictor's memory, so later allocations overwrite it.
"""

import numpy as np
from paddlelite import lite
import sys
from model import op, save


def predict(data):
    config = lite.CxxConfig()
    config.set_model_dir("net")
    config.set_valid_places([lite.Place(lite.TargetType.X86, lite.PrecisionType.FP32)])
    predictor = lite.create_paddle_predictor(config)
    predictor.get_input(0).from_numpy(data)
    predictor.run()
    output = predictor.get_output(0).numpy()
    return output.copy() if "--control" in sys.argv else output


save("net", {"x": [2, 3], "y": [2, 3]}, [op("relu", {"X": "x"}, {"Out": "y"})])
data = np.arange(6, dtype="float32").reshape(2, 3)
result = predict(data)
others = [np.full(size, -1, "float32") for size in range(1, 300) for _ in range(20)]
np.testing.assert_array_equal(result, data)
