title: TracedLayer.trace rejects the tensors of the default dynamic mode
source: scan of 2.3.2 against 2.4.2
bug:
  - {exception: TypeError, message: "create_program_desc(): incompatible function arguments"}
control: repro.py --control
