"""A predictor should load a saved model from memory, through set_model_buffer.

For a model saved as JSON, the default format, it crashes the process.
"""

import numpy as np
import paddle
import sys
from paddle import inference, nn
from pathlib import Path

net = nn.Linear(3, 2)
data = np.ones([1, 3], "float32")
want = net(paddle.to_tensor(data)).numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([None, 3])])

model = "net.json" if Path("net.json").exists() else "net.pdmodel"
if "--control" in sys.argv:
    config = inference.Config(model, "net.pdiparams")
else:
    program, weights = Path(model).read_bytes(), Path("net.pdiparams").read_bytes()
    config = inference.Config()
    config.set_model_buffer(program, len(program), weights, len(weights))
predictor = inference.create_predictor(config)
predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(data)
predictor.run()
got = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_allclose(got, want, atol=1e-5)
