title: The backward pass of multiplex divides by zero on an empty batch
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [MultiplexGrad]}
control: repro.py --control
