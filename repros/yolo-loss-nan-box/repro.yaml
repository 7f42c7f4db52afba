title: yolo_loss crashes on a ground-truth box that holds NaN
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [YoloLossKernel]}
  - {signal: SIGSEGV, frames: [Yolov3LossKernel]}
  - {signal: SIGSEGV, frames: [CalcBoxLocationLoss]}
control: repro.py --control
