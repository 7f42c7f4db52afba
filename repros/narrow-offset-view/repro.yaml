title: narrow ignores the offset of a view
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "narrowed.tolist() == [5, 6]"}
control: repro.py --control
