title: Indexing with a reversed slice and then a one-element tensor raises
source: scan of 2.1.3 against 2.2.2
bug:
  - {exception: ValueError, message: the size of decrease dimension should be 1}
control: repro.py --control
