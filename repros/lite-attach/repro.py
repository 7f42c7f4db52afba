"""Create a predictor for a model whose operators are newer than the library, and run it.

make_model.py writes the models.
"""

import sys

from paddlelite import lite

config = lite.CxxConfig()
config.set_model_dir("control" if "--control" in sys.argv else "model")
config.set_valid_places([lite.Place(lite.TargetType.X86), lite.Place(lite.TargetType.Host)])
predictor = lite.create_paddle_predictor(config)

image, boxes, scores = ([1, 1, 2, 2], [1, 2, 3, 4]), ([1, 1, 4], [0, 0, 1, 1]), ([1, 1, 1], [0.5])
for index, (shape, values) in enumerate([image, boxes, scores]):
    tensor = predictor.get_input(index)
    tensor.resize(shape)
    tensor.set_float_data(values)
predictor.run()
assert predictor.get_output(0).float_data() == [0, 0.5, 0, 0, 1, 1], "the one box was not kept"
