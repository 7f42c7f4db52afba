title: poisson_nll_loss with full=True is NaN for a count of zero
source: scan of 2.5.2 against 2.6.2
bug:
  - {assertion: "np.isfinite(loss.numpy())"}
control: repro.py --control
