# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.0.0, 2.0.1, 2.0.2,
      2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2]
    status: n/a
    digest: f600bf77f90a7f3ad5ac
    forks: true
  - releases: [2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2, 2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2,
      3.0.0]
    status: crash
    signature: {kind: assertion, exception: AssertionError, message: 'np.testing.assert_allclose(phase.numpy(),
        np.angle(x), rtol=1e-6)'}
    digest: f600bf77f90a7f3ad5ac
    forks: true
  - releases: [3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: fixed
    digest: f600bf77f90a7f3ad5ac
    forks: true
