title: unique does not flatten an empty matrix
source: scan of 3.1.1 against 3.2.2
bug:
  - {assertion: "values.shape == [rows]"}
control: repro.py --control
