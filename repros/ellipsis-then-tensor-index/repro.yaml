title: Indexing with an ellipsis and then a one-element tensor raises
source: scan of 2.1.3 against 2.2.2
bug:
  - {exception: ValueError, message: "must be float, but got NoneType"}
  - {exception: ValueError, message: "bool or Tensor, but got NoneType"}
control: repro.py --control
