"""A predictor should be created from a config that has enable_memory_optim().

For a model saved as JSON it raises, as it looks for the result of a pass that never ran.
"""

import numpy as np
import paddle
import os
import sys
from paddle import inference, nn

net = nn.Linear(3, 2)
data = np.ones([1, 3], "float32")
want = net(paddle.to_tensor(data)).numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([None, 3])])

model = "net.json" if os.path.exists("net.json") else "net.pdmodel"
config = inference.Config(model, "net.pdiparams")
if "--control" not in sys.argv:
    config.enable_memory_optim()
predictor = inference.create_predictor(config)
predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(data)
predictor.run()
got = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_allclose(got, want, atol=1e-5)
