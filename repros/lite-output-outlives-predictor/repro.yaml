title: An array from Paddle-Lite's Tensor.numpy() changes once the predictor is gone
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/10479
reported: {release: "2.13rc0"}
differs: >-
  The report sees unstable results from a function that makes its own predictor. The cause is
  inferred, and a one-operator model stands in for its face model.
bug:
  - {assertion: "assert_array_equal(result, data)"}
lanes: [lite]
control: repro.py --control
