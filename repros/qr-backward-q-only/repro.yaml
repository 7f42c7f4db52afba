title: The backward pass of qr crashes when only Q is used
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [QrGradKernel]}
  - {signal: SIGSEGV, frames: [qr_grad]}
control: repro.py --control
