title: The predictor scrambles an input array that was transposed
source: https://github.com/PaddlePaddle/Paddle/issues/28393
reported: {release: "1.8.4", device: cpu}
differs: >-
  A model that doubles its input stands in for the report's image model.
bug:
  - {assertion: "assert_array_equal(got, 2 * image)"}
control: repro.py --control
