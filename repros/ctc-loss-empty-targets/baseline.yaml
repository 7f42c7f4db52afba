# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['paddle::operators::math::UnpaddingLoDTensorFunctor::operator()', 'paddle::operators::WarpCTCKernel::Compute',
        'paddle::imperative::PreparedOp::Run', 'paddle::imperative::Tracer::TraceOp']
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [2.3.0, 2.3.1, 2.3.2]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['paddle::operators::math::UnpaddingLoDTensorFunctor::operator()', 'phi::WarpctcKernel',
        'paddle::imperative::PreparedOp::Run', 'paddle::imperative::Tracer::TraceOpImpl', 'paddle::imperative::Tracer::TraceOp']
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['paddle::operators::math::UnpaddingLoDTensorFunctor::operator()', 'phi::WarpctcKernel',
        'paddle::experimental::warpctc_intermediate', warpctc_ad_func]
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['phi::funcs::UnpaddingLoDTensorFunctor::operator()', 'phi::WarpctcKernel', 'paddle::experimental::warpctc_intermediate',
        warpctc_ad_func]
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['phi::funcs::UnpaddingLoDTensorFunctor::operator()', 'phi::WarpctcKernel', 'paddle::experimental::warpctc_intermediate',
        warpctc_ad_func, 'paddle::pybind::eager_api_warpctc']
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
  - releases: [3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['phi::funcs::UnpaddingDenseTensorFunctor::operator()', 'phi::WarpctcKernel', 'paddle::experimental::warpctc_intermediate',
        warpctc_ad_func, 'paddle::pybind::eager_api_warpctc']
      statements: ['loss = paddle.nn.functional.ctc_loss(logits, labels, steps, lengths, reduction="none")']
    digest: b436190581cfe483e2f9
    forks: true
