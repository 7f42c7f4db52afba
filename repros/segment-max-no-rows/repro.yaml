title: segment_max crashes on data that has no rows
source: scan of 3.2.2 against 3.3.1
bug:
  - {assertion: "largest.shape == [rows, 3]"}
  - {signal: SIGSEGV, frames: [SegmentKernelLaunchHelper]}
control: repro.py --control
