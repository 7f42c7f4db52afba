title: arange returns integers for a fractional step
source: scan of 2.4.2 against 2.5.2
bug:
  - {assertion: "steps.numpy(), np.arange"}
control: repro.py --control
