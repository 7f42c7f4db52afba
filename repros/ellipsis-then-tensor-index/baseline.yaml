# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2]
    status: changed
    signature:
      kind: exception
      exception: ValueError
      message: Currently, VarBase.__getitem__() only allows indexing by Integers, Slices, and tuples
        of these types, but received ellipsis in 1th slice item | Expected PyCheckInteger(slice_item)
        || ((((PyObject*)(slice_item))->ob_type) == &PySlice_Type) == true, but received PyCheckInteger(slice_item)
        || ((((PyObject*)(slice_item))->ob_type) == &PySlice_Type):N != true:N.
      frames: ['script: taken = paddle.to_tensor(values)[..., column]']
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.1.0]
    status: changed
    signature:
      kind: exception
      exception: TypeError
      message: 'unsupported operand type(s) for +: ''ellipsis'' and ''int'''
      frames: [paddle.fluid.framework._getitem_impl_, paddle.fluid.dygraph.varbase_patch_methods.__getitem__,
        'script: taken = paddle.to_tensor(values)[..., column]']
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1]
    status: pass
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.2.2, 2.3.0, 2.3.1, 2.3.2]
    status: crash
    signature:
      kind: exception
      exception: ValueError
      message: 'fill_constant(): argument (position N) must be float, but got NoneType'
      frames: [paddle.fluid.dygraph.math_op_patch.create_tensor, paddle.fluid.dygraph.math_op_patch.create_scalar,
        paddle.fluid.variable_index.replace_ellipsis, paddle.fluid.variable_index._getitem_impl_,
        'script: taken = paddle.to_tensor(values)[..., column]']
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: exception
      exception: ValueError
      message: 'full(): argument (position N) must be int, float, bool or Tensor, but got NoneType'
      frames: [paddle.fluid.dygraph.math_op_patch.create_tensor, paddle.fluid.dygraph.math_op_patch.create_scalar,
        paddle.fluid.variable_index.replace_ellipsis, paddle.fluid.variable_index._getitem_impl_,
        'script: taken = paddle.to_tensor(values)[..., column]']
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2]
    status: crash
    signature:
      kind: exception
      exception: ValueError
      message: '__eq__(): argument (position N) must be int, float, bool or Tensor, but got NoneType'
      frames: [paddle.fluid.variable_index.replace_ellipsis, paddle.fluid.variable_index._getitem_impl_,
        paddle.fluid.dygraph.tensor_patch_methods.__getitem__, 'script: taken = paddle.to_tensor(values)[...,
          column]']
    digest: ecc367df73b283369254
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: fixed
    digest: ecc367df73b283369254
    forks: true
