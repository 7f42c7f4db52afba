title: The second derivative of a complex log is not conjugated
source: https://github.com/PaddlePaddle/Paddle/issues/75393
bug:
  - {assertion: "np.conj(-1 / points**2)"}
control: repro.py --control
