# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['paddle::operators::math::MatrixBitCodeFunctor::Add', 'paddle::imperative::PreparedOp::Run',
        'paddle::imperative::Tracer::TraceOp']
      statements: ['loss(x, paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.2.2, 2.3.0]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: [paddle.nn.functional.loss.hsigmoid_loss, paddle.nn.layer.loss.forward, 'script: loss(x,
          paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.3.1, 2.3.2]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['paddle::operators::math::MatrixBitCodeFunctor::Add', 'phi::HierarchicalSigmoidKernel',
        'paddle::imperative::PreparedOp::Run', 'paddle::imperative::Tracer::TraceOpImpl', 'paddle::imperative::Tracer::TraceOp']
      statements: ['loss(x, paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['paddle::operators::math::MatrixBitCodeFunctor::Add', 'phi::HierarchicalSigmoidKernel',
        'paddle::experimental::hierarchical_sigmoid', hierarchical_sigmoid_ad_func]
      statements: ['loss(x, paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['phi::funcs::MatrixBitCodeFunctor::Add', 'phi::HSigmoidLossKernel', 'paddle::experimental::hsigmoid_loss',
        hsigmoid_loss_ad_func]
      statements: ['loss(x, paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['phi::funcs::MatrixBitCodeFunctor::Add', 'phi::HSigmoidLossKernel', 'paddle::experimental::hsigmoid_loss',
        hsigmoid_loss_ad_func, 'paddle::pybind::eager_api_hsigmoid_loss']
      statements: ['loss(x, paddle.to_tensor([[label]], "int64"))']
    digest: 10138f1ca3910f5dd3ce
    forks: true
