# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.0.1, 2.0.2, 2.1.0,
      2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2, 2.5.0, 2.5.1,
      2.5.2, 2.6.0, 2.6.1, 2.6.2]
    status: n/a
    digest: d55534ff447c94a37943
    forks: true
  - releases: [2.0.0]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: Operator abs does not have kernel for data_type[::paddle::platform::float16]:data_layout[ANY_LAYOUT]:place[CPUPlace]:library_type[PLAIN].
        | operator abs | Expected kernel_iter != kernels.end(), but received kernel_iter == kernels.end().
      frames: [paddle.fluid.layers.layer_function_generator.func, 'script: np.testing.assert_array_equal(paddle.abs(paddle.to_tensor(x)).numpy(),
          [1.5, 2.0])']
    digest: d55534ff447c94a37943
    forks: true
  - releases: [3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: 'The kernel with key (CPU, Undefined(AnyLayout), float16) of kernel `abs` is not registered.
        Selected wrong DataType `float16`. Paddle support following DataTypes: int32, int64, float64,
        complex128, float32, complex64. | Expected kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU != true, but received kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU:N'
      frames: [paddle.tensor.layer_function_generator.func, paddle.tensor.ops.abs, 'script: np.testing.assert_array_equal(paddle.abs(paddle.to_tensor(x)).numpy(),
          [1.5, 2.0])']
    digest: d55534ff447c94a37943
    forks: true
  - releases: [3.3.0, 3.3.1]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: 'The kernel with key (CPU, Undefined(AnyLayout), float16) of kernel `abs` is not registered.
        Selected wrong DataType `float16`. Paddle support following DataTypes: int32, int64, float64,
        complex128, float32, complex64. | Expected kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU != true, but received kernel_iter == iter->second.end() && kernel_key.backend()
        == Backend::CPU:N'
      frames: [paddle.base.dygraph.generated_tensor_methods_patch._abs, 'script: np.testing.assert_array_equal(paddle.abs(paddle.to_tensor(x)).numpy(),
          [1.5, 2.0])']
    digest: d55534ff447c94a37943
    forks: true
