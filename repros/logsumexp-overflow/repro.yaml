title: logsumexp overflows for float32 inputs above 88
source: https://github.com/PaddlePaddle/Paddle/issues/25465
reported: {release: "1.8.2"}
bug:
  - {assertion: "assert_allclose(got, peak + np.log(2)"}
control: repro.py --control
