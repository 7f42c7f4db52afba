title: LSTM divides by zero on a sequence of no steps
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [RunIter]}
control: repro.py --control
