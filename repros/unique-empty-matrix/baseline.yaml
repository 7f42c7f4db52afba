# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0,
      3.1.1]
    status: pass
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [2.2.0, 2.2.1, 2.2.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: The Tensor's element number must be equal or greater than zero. The Tensor's shape
        is [N] now | operator unique | Expected numel() >= N, but received numel():N < N:N.
      frames: [paddle.tensor.manipulation.unique, 'script: values = paddle.unique(paddle.to_tensor(np.zeros([rows,
          3], "int64")))']
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [2.3.0, 2.3.1, 2.3.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: The meta data must be valid when call the mutable data function. | operator unique
      frames: [paddle.tensor.manipulation.unique, 'script: values = paddle.unique(paddle.to_tensor(np.zeros([rows,
          3], "int64")))']
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: The meta data must be valid when call the mutable data function.
      frames: [paddle.tensor.manipulation.unique, 'script: values = paddle.unique(paddle.to_tensor(np.zeros([rows,
          3], "int64")))']
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: The meta data must be valid when call the mutable data function. | Expected valid()
        == true, but received valid():N != true:N.
      frames: [paddle.tensor.manipulation.unique, 'script: values = paddle.unique(paddle.to_tensor(np.zeros([rows,
          3], "int64")))']
    digest: e929d4bd15dd79b6a9ed
    forks: true
  - releases: [3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature: {kind: assertion, exception: AssertionError, message: 'assert values.shape == [rows],
        values.shape'}
    digest: e929d4bd15dd79b6a9ed
    forks: true
