# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: 0f819444fcfae4dd413d
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2]
    status: changed
    signature:
      kind: exception
      exception: ValueError
      message: Currently, VarBase.__getitem__() only allows indexing by Integers, Slices, and tuples
        of these types, but received Tensor in 2th slice item | Expected PyCheckInteger(slice_item)
        || ((((PyObject*)(slice_item))->ob_type) == &PySlice_Type) == true, but received PyCheckInteger(slice_item)
        || ((((PyObject*)(slice_item))->ob_type) == &PySlice_Type):N != true:N.
      frames: ['script: taken = paddle.to_tensor(values)[::-1, column]']
    digest: 0f819444fcfae4dd413d
    forks: true
  - releases: [2.1.0, 2.1.1, 2.1.2, 2.1.3]
    status: pass
    digest: 0f819444fcfae4dd413d
    forks: true
  - releases: [2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2]
    status: crash
    signature:
      kind: exception
      exception: ValueError
      message: the size of decrease dimension should be N, but received N. | operator strided_slice
        | Expected out_dims[decrease_axis[i]] == N, but received out_dims[decrease_axis[i]]:N != N:N.
      frames: [paddle.fluid.dygraph.tracer.trace_op, paddle.fluid.framework.append_op, paddle.fluid.variable_index._getitem_impl_,
        paddle.fluid.dygraph.varbase_patch_methods.__getitem__, 'script: taken = paddle.to_tensor(values)[::-1,
          column]']
    digest: 0f819444fcfae4dd413d
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2, 2.5.0, 2.5.1, 2.5.2]
    status: crash
    signature:
      kind: exception
      exception: ValueError
      message: the size of decrease dimension should be N, but received N. | operator strided_slice
        | Expected out_dims[decrease_axis[i]] == N, but received out_dims[decrease_axis[i]]:N != N:N.
      frames: [paddle.fluid.dygraph.tracer.eager_legacy_trace_op, paddle.fluid.dygraph.tracer.trace_op,
        paddle.fluid.framework.append_op, paddle.fluid.variable_index._getitem_impl_, 'script: taken
          = paddle.to_tensor(values)[::-1, column]']
    digest: 0f819444fcfae4dd413d
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: fixed
    digest: 0f819444fcfae4dd413d
    forks: true
