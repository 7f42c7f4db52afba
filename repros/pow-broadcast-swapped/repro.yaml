title: pow swaps base and exponent when the exponent has more axes
source: scan of 2.3.2 against 2.4.2
bug:
  - {assertion: "assert_allclose(got.numpy(), base**exponent"}
control: repro.py --control
