# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.0.0, 2.0.1, 2.0.2]
    status: n/a
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.1.0, 2.1.1]
    status: changed
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: At: PATH(N): backward PATH(N): backward PATH(N): backward PATH(N):
        __impl__ PATH(N): __impl__ <decorator-gen-N>(N): backward PATH(N): <module>'
      frames: [paddle.fluid.dygraph.varbase_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.1.2, 2.2.0, 2.2.1, 2.3.0, 2.3.1, 2.4.0, 2.4.1]
    status: changed
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: At: PATH(N): backward PATH(N): backward PATH(N): backward PATH(N):
        __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module> PATH(N): run_as_main PATH(N): <module>'
      frames: [paddle.fluid.dygraph.varbase_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.1.3, 2.2.2, 2.3.2, 2.4.2]
    status: changed
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: At: PATH(N): backward PATH(N): backward PATH(N): backward PATH(N):
        __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module>'
      frames: [paddle.fluid.dygraph.varbase_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.5.0, 2.5.1]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module> PATH(N): run_as_main PATH(N):
        <module>'
      frames: [paddle.fluid.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.5.2]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module>'
      frames: [paddle.fluid.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.6.0, 2.6.1]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module> PATH(N): run_as_main PATH(N):
        <module>'
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [2.6.2, 3.0.0, 3.1.0]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): __impl__ PATH(N): fun PATH(N): <module>'
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [3.1.1, 3.2.2]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): wrapper PATH(N): <module>'
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [3.2.0, 3.2.1]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: 'AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): wrapper PATH(N): <module> PATH(N): run_as_main PATH(N): <module>'
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [3.3.0]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: '{ ============================ Error message in backward of GradNodePyLayer_RecomputeFunction(N)============================
        AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): wrapper PATH(N): <module> PATH(N): run_as_main PATH(N): <module>
        ============================================================================================='
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
  - releases: [3.3.1]
    status: crash
    signature:
      kind: exception
      exception: OSError
      message: '{ ============================ Error message in backward of GradNodePyLayer_RecomputeFunction(N)============================
        AssertionError: <EMPTY MESSAGE> At: PATH(N): backward PATH(N): backward PATH(N): backward
        PATH(N): __impl__ PATH(N): wrapper PATH(N): <module> ================================================================================================================
        }'
      frames: [paddle.base.dygraph.tensor_patch_methods.backward, 'script: recompute(block, x, preserve_rng_state=False)[0].sum().backward()']
    digest: af427d0c02a4dbb65ce4
    forks: true
