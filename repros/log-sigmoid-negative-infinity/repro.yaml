title: log_sigmoid of minus infinity is NaN
source: https://github.com/PaddlePaddle/Paddle/issues/79350
reported: {release: 3.3.1, device: cpu}
bug:
  - {assertion: "result.numpy(), [np.log(0.5), masked]"}
control: repro.py --control
