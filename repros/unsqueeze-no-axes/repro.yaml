title: unsqueeze loses its input when the tensor of axes is empty
source: scan of 2.2.2 against 2.3.2
bug:
  - {assertion: "result.shape =="}
control: repro.py --control
