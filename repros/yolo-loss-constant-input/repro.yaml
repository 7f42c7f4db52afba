title: The backward pass of yolo_loss crashes when only the boxes need a gradient
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [Yolov3LossGrad]}
  - {signal: SIGSEGV, frames: [YoloLossGrad]}
control: repro.py --control
