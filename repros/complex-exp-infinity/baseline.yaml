# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: Operator exp does not have kernel for data_type[::paddle::platform::complex64]:data_layout[ANY_LAYOUT]:place[CPUPlace]:library_type[PLAIN].
        | operator exp | Expected kernel_iter != kernels.end(), but received kernel_iter == kernels.end().
      frames: [paddle.fluid.layers.layer_function_generator.func, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.2.0, 2.2.1, 2.2.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: Operator exp does not have kernel for data_type[::paddle::platform::complex<float>]:data_layout[ANY_LAYOUT]:place[CPUPlace]:library_type[PLAIN].
        | operator exp | Expected kernel_iter != kernels.end(), but received kernel_iter == kernels.end().
      frames: [paddle.fluid.layers.layer_function_generator.func, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.3.0]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: Operator exp does not have kernel for data_type[::paddle::platform::complex<float>]:data_layout[Undefined(AnyLayout)]:place[Place(cpu)]:library_type[PLAIN].
        | operator exp | Expected kernel_iter != kernels.end(), but received kernel_iter == kernels.end().
      frames: [paddle.fluid.layers.layer_function_generator.func, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.3.1, 2.3.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: Operator exp does not have kernel for {data_type[::paddle::platform::complex<float>];
        data_layout[Undefined(AnyLayout)]; place[Place(cpu)]; library_type[PLAIN]}. | operator exp
        | Expected kernel_iter != kernels.end(), but received kernel_iter == kernels.end().
      frames: [paddle.fluid.layers.layer_function_generator.func, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: The kernel with key (CPU, NCHW, complex64) of kernel `exp` is not registered. | Expected
        kernel_iter == iter->second.end() && kernel_key.backend() == Backend::CPU != true, but received
        kernel_iter == iter->second.end() && kernel_key.backend() == Backend::CPU:N == true:N.
      frames: [paddle.tensor.layer_function_generator.func, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2]
    status: changed
    signature:
      kind: exception
      exception: RuntimeError
      message: 'The kernel with key (CPU, Undefined(AnyLayout), complex64) of kernel `exp` is not
        registered. Selected wrong DataType `complex64`. Paddle support following DataTypes: int32,
        int64, float64, float32. | Expected kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU != true, but received kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU:N == true:N.'
      frames: [paddle.tensor.ops.exp, 'script: result = paddle.exp(paddle.to_tensor(z)).numpy()']
    digest: a32d4a861a73dfbaf2fa
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature: {kind: assertion, exception: AssertionError, message: 'np.testing.assert_array_equal(result.imag,
        [0.0])'}
    digest: a32d4a861a73dfbaf2fa
    forks: true
