"""A saved model that upsamples by a scale factor should run with oneDNN.

The predictor can't convert the scale, a list of doubles, and raises.
"""

import numpy as np
import paddle
import os
import sys
from paddle import inference, nn

net = nn.Sequential(nn.Conv2D(3, 4, 3, padding=1), nn.Upsample(scale_factor=2))
net.eval()
data = np.random.RandomState(0).rand(1, 3, 8, 8).astype("float32")
want = net(paddle.to_tensor(data)).numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([None, 3, None, None])])

model = "net.json" if os.path.exists("net.json") else "net.pdmodel"
config = inference.Config(model, "net.pdiparams")
if "--control" in sys.argv:
    config.disable_mkldnn()
else:
    config.enable_mkldnn()
predictor = inference.create_predictor(config)
predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(data)
predictor.run()
got = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_allclose(got, want, atol=1e-4)
