title: histogram_bin_edges rejects every input under to_static
source: https://github.com/PaddlePaddle/Paddle/issues/79237
bug:
  - {exception: TypeError, message: "The type of 'input' in histogram_bin_edges must be"}
control: repro.py --control
