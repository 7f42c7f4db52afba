# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.0.0, 2.0.1, 2.0.2,
      2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2]
    status: n/a
    digest: ab159bcefab26d199e39
    forks: true
  - releases: [2.3.0, 2.3.1, 2.3.2]
    status: pass
    digest: ab159bcefab26d199e39
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: The kernel with key (CPU, NCHW, float16) of kernel `shape` is not registered. | Expected
        kernel_iter == iter->second.end() && kernel_key.backend() == Backend::CPU != true, but received
        kernel_iter == iter->second.end() && kernel_key.backend() == Backend::CPU:N == true:N.
      frames: [paddle.tensor.attribute.shape, paddle.tensor.random.randint_like, 'script: result =
          paddle.randint_like(x, low=-5, high=5)']
    digest: ab159bcefab26d199e39
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: 'The kernel with key (CPU, Undefined(AnyLayout), float16) of kernel `shape` is not
        registered. Selected wrong DataType `float16`. Paddle support following DataTypes: float64,
        complex128, int32, uint8, float32, complex64, bool, int64, int8. | Expected kernel_iter ==
        iter->second.end() && kernel_key.backend() == Backend::CPU != true, but received kernel_iter
        == iter->second.end() && kernel_key.backen'
      frames: [paddle.tensor.attribute.shape, paddle.tensor.random.randint_like, 'script: result =
          paddle.randint_like(x, low=-5, high=5)']
    digest: ab159bcefab26d199e39
    forks: true
  - releases: [3.0.0]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: 'The kernel with key (CPU, Undefined(AnyLayout), float16) of kernel `shape64` is not
        registered. Selected wrong DataType `float16`. Paddle support following DataTypes: float64,
        complex128, int32, uint8, float32, complex64, bool, int64, int8. | Expected kernel_iter ==
        iter->second.end() && kernel_key.backend() == Backend::CPU != true, but received kernel_iter
        == iter->second.end() && kernel_key.back'
      frames: [paddle.tensor.attribute.shape, paddle.tensor.random.randint_like, 'script: result =
          paddle.randint_like(x, low=-5, high=5)']
    digest: ab159bcefab26d199e39
    forks: true
  - releases: [3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: fixed
    digest: ab159bcefab26d199e39
    forks: true
