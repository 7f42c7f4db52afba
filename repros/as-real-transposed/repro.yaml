title: as_real scrambles a transposed tensor, such as the result of stft
source: https://github.com/PaddlePaddle/Paddle/issues/64998
reported: {release: 2.6.0}
differs: >-
  The report passes the result of stft. The script puts a plain transpose in its place.
bug:
  - {assertion: "pairs.numpy(), np.stack"}
control: repro.py --control
