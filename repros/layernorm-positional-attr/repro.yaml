title: LayerNorm no longer takes weight_attr by position
source: scan of 3.2.2 against 3.3.1
bug:
  - {exception: TypeError, message: positional arguments but}
control: repro.py --control
