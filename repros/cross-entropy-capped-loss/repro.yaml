title: On a CPU, cross_entropy never exceeds about 64
source: https://github.com/PaddlePaddle/Paddle/issues/57753
reported: {device: cpu}
differs: >-
  The report compares large random logits with PyTorch. The script has two logits.
bug:
  - {assertion: "loss.numpy(), gap"}
control: repro.py --control
