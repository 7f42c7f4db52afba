title: fractional_max_pool2d divides by zero when output_size is zero
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGFPE, frames: [FractionalMaxPool2dFunctor]}
control: repro.py --control
