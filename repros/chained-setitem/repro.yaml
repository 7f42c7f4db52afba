title: Chained assignment t[i][j] = v leaves the tensor unchanged
source: https://github.com/PaddlePaddle/Paddle/issues/43926
reported: {release: "2.2.1", device: gpu}
bug:
  - {assertion: "assert_array_equal(block.numpy()[1, 2], row)"}
control: repro.py --control
