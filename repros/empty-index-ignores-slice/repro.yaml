title: An empty index tensor cancels the slice before it
source: scan of 3.0.0 against 3.1.1
bug:
  - {assertion: "picked.shape == [2, index.shape[0]]"}
control: repro.py --control
