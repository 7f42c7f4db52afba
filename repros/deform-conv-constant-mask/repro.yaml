title: The backward pass of deform_conv2d crashes when its offset and mask need no gradient
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [UnchangedInferMeta]}
control: repro.py --control
