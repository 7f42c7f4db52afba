title: Assigning to a reversed slice with a negative end writes one element too many
source: https://github.com/PaddlePaddle/Paddle/issues/43663
bug:
  - {assertion: "assert_array_equal(t.numpy(), want)"}
control: repro.py --control
