title: take_along_axis without broadcasting reads the wrong elements for a narrower index
source: https://github.com/PaddlePaddle/Paddle/issues/72163
reported: {release: 3.0.0b2, device: gpu}
bug:
  - {assertion: "taken.numpy(), x[1:, :, :width]"}
control: repro.py --control
