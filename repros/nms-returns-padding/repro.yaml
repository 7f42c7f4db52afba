title: nms returns as many indices as boxes, although some were suppressed
source: scan of 2.3.2 against 2.4.2
bug:
  - {assertion: "kept =="}
control: repro.py --control
