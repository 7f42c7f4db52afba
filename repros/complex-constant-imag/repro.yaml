title: The backward pass of complex crashes when only the real part needs a gradient
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGSEGV, frames: [HandleComplexGradToRealGrad]}
control: repro.py --control
