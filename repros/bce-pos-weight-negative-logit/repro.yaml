title: pos_weight has almost no effect on a negative logit in binary_cross_entropy_with_logits
source: https://github.com/PaddlePaddle/Paddle/pull/65859
bug:
  - {assertion: "4 * np.log1p"}
control: repro.py --control
