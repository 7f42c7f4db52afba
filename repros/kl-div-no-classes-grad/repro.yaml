title: The backward pass of kl_div divides by zero when there are no classes
source: scan of 2.2.2 against 2.3.2
bug:
  - {signal: SIGFPE, frames: [KLDivLossGrad]}
  - {signal: SIGSEGV, frames: [KLDivLossGrad]}
control: repro.py --control
