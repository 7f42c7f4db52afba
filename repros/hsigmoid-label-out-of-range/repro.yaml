title: HSigmoidLoss reads out of bounds for a label past its classes
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [MatrixBitCode]}
  - {assertion: "label < 5"}
  - {signal: SIGSEGV, frames: [hsigmoid_loss]}
control: repro.py --control
