title: matrix_nms crashes when nms_top_k is zero
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [MatrixNMS]}
control: repro.py --control
