# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2]
    status: crash
    signature:
      kind: exception
      exception: EnforceNotMet
      message: ' | operator batch_norm_grad'
      frames: ['paddle::operators::BatchNormGradOp::InferShape', 'paddle::framework::OpDesc::InferShape']
    digest: 21b3e6c0d246d3ba0426
    forks: true
  - releases: [1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: crash
    signature:
      kind: exception
      exception: EnforceNotMet
      message: No Output(X@GRAD) found for BatchNormGrad operator. | operator batch_norm_grad | Expected
        ctx->HasOutput(framework::GradVarName("X")) == true, but received ctx->HasOutput(framework::GradVarName("X")):N
        != true:N.
      frames: ['paddle::operators::BatchNormGradOp::InferShape', 'paddle::framework::OpDesc::InferShape']
    digest: 21b3e6c0d246d3ba0426
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: No Output(X@GRAD) found for BatchNormGrad operator. | operator batch_norm_grad | Expected
        ctx->HasOutput(framework::GradVarName("X")) == true, but received ctx->HasOutput(framework::GradVarName("X")):N
        != true:N.
      frames: [paddle.fluid.backward._append_backward_vars_, paddle.fluid.backward.append_backward,
        'script: fluid.backward.append_backward(fluid.layers.reduce_sum(y))']
    digest: 21b3e6c0d246d3ba0426
    forks: true
  - releases: [2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2]
    status: fixed
    digest: 21b3e6c0d246d3ba0426
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2,
      3.3.0, 3.3.1]
    status: n/a
    digest: 21b3e6c0d246d3ba0426
    forks: true
