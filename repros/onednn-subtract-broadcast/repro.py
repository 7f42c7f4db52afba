"""With oneDNN, subtracting a row from a column should give what NumPy gives.

Some results have the wrong sign.
"""

import numpy as np
import paddle
import os
import sys
from paddle import inference


class Net(paddle.nn.Linear):
    def forward(self, column):
        return column - self.weight


net = Net(1, 256)
data = np.random.RandomState(0).rand(180, 1).astype("float32")
want = data - net.weight.numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([180, 1])])

model = "net.json" if os.path.exists("net.json") else "net.pdmodel"
config = inference.Config(model, "net.pdiparams")
if "--control" not in sys.argv:
    config.enable_mkldnn()
predictor = inference.create_predictor(config)
predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(data)
predictor.run()
got = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_allclose(got, want, atol=1e-5)
