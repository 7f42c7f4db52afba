title: ctc_loss divides by zero when every target is empty
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [Unpadding]}
control: repro.py --control
