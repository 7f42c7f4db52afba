title: The fusion of conv2d and batch_norm fails when their weights are shared
source: https://github.com/PaddlePaddle/Paddle/issues/28331
reported: {release: "1.8.5", device: gpu}
differs: >-
  The report loads a YOLO model exported for testing at several scales. Here one small block is
  applied twice, and crashes in the same function.
bug:
  - {signal: SIGSEGV, frames: [GetLoDLevel]}
  - {exception: RuntimeError, message: The node to be removed does not exist}
  - {assertion: "assert_allclose(got.as_ndarray(), want"}
control: repro.py --control
