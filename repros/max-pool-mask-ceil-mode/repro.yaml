title: max_pool3d ignores ceil_mode when it returns a mask
source: scan of 2.6.2 against 3.0.0
bug:
  - {assertion: "pooled.shape =="}
control: repro.py --control
