title: Layer.to fails on a new LSTM
source: https://github.com/PaddlePaddle/Paddle/issues/65546
reported: {release: "2.6.1", device: gpu}
differs: >-
  The report moves the layer to a GPU. Moving it to the CPU fails in the same way.
bug:
  - {exception: RuntimeError, message: Tensor holds no memory}
  - {exception: RuntimeError, message: "Tensor's dimension is out of bound"}
  - {exception: RuntimeError, message: Tensor not initialized yet}
control: repro.py --control
