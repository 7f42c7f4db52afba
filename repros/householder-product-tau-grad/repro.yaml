title: householder_product can't give tau a gradient
source: scan of 3.2.2 against 3.3.1
bug:
  - {exception: RuntimeError, message: has been modified by an inplace operation}
control: repro.py --control
