title: The mean of cross_entropy counts samples with the default ignore_index
source: https://github.com/PaddlePaddle/Paddle/issues/48663
reported: {release: "2.3.2"}
bug:
  - {assertion: "assert_allclose(loss.numpy(), np.log(4)"}
control: repro.py --control
