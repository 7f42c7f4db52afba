# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: crash
    signature:
      kind: signal
      signal: SIGSEGV
      frames: ['paddle::framework::VarDesc::GetLoDLevel', 'paddle::framework::ir::ConvBNFusePass::ApplyImpl',
        'paddle::framework::ir::GraphPatternDetector::operator()', 'paddle::framework::ir::ConvBNFusePass::ApplyImpl',
        'paddle::framework::ir::Pass::Apply']
      statements: [predictor = fluid.core.create_paddle_predictor(fluid.core.AnalysisConfig("net"))]
    digest: 01368b98bf8d1c76d90c
    forks: true
  - releases: [2.0.0]
    status: crash
    signature:
      kind: exception
      exception: RuntimeError
      message: The node to be removed does not exist. | Expected node_set_.find(node) != node_set_.end()
        == true, but received node_set_.find(node) != node_set_.end():N != true:N.
      frames: ['script: predictor = fluid.core.create_paddle_predictor(fluid.core.AnalysisConfig("net"))']
    digest: 01368b98bf8d1c76d90c
    forks: true
  - releases: [2.0.1, 2.0.2]
    status: crash
    signature: {kind: assertion, exception: AssertionError, message: 'np.testing.assert_allclose(got.as_ndarray(),
        want, rtol=1e-4)'}
    digest: 01368b98bf8d1c76d90c
    forks: true
  - releases: [2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1,
      2.4.2]
    status: fixed
    digest: 01368b98bf8d1c76d90c
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2,
      3.3.0, 3.3.1]
    status: n/a
    digest: 01368b98bf8d1c76d90c
    forks: true
