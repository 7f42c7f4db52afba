title: where with a broadcast condition gives NaN if the other branch is infinite
source: https://github.com/PaddlePaddle/Paddle/issues/42751
reported: {release: "2.2", device: gpu}
bug:
  - {assertion: "chosen.numpy(), np.where(keep, scores, masked)"}
control: repro.py --control
