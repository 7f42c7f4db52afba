"""A model whose scaled input feeds a matmul and another operator should run with oneDNN.

scale_matmul_fuse_pass removes the scale although the other operator still reads it.
"""

import numpy as np
import paddle
import os
import sys
from paddle import inference


class Net(paddle.nn.Linear):
    def forward(self, x):
        scaled = paddle.scale(x, 2.0)
        return paddle.matmul(scaled, paddle.tanh(x)) * paddle.cos(scaled) + self.bias


net = Net(2, 2)
data = np.random.RandomState(0).rand(3, 2, 2).astype("float32")
want = net(paddle.to_tensor(data)).numpy()
paddle.jit.save(net, "./net", [paddle.static.InputSpec([3, 2, 2])])

model = "net.json" if os.path.exists("net.json") else "net.pdmodel"
config = inference.Config(model, "net.pdiparams")
config.enable_mkldnn()
if "--control" in sys.argv:
    config.delete_pass("scale_matmul_fuse_pass")
predictor = inference.create_predictor(config)
predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(data)
predictor.run()
got = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
np.testing.assert_allclose(got, want, atol=1e-4)
