# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: 8f99cd1c3183da0bf849
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2]
    status: pass
    digest: 8f99cd1c3183da0bf849
    forks: true
  - releases: [2.1.1]
    status: changed
    signature:
      kind: exception
      exception: AttributeError
      message: '''Assign'' object has no attribute ''type_comment'''
      frames: [paddle.fluid.dygraph.dygraph_to_static.origin_info.ast_walk, paddle.fluid.dygraph.dygraph_to_static.origin_info.create_and_update_origin_info_map,
        paddle.fluid.dygraph.dygraph_to_static.program_translator._convert, paddle.fluid.dygraph.dygraph_to_static.program_translator.convert_with_cache,
        'script: np.testing.assert_array_equal(static(paddle.ones([1])).numpy(), [2.0])']
    digest: 8f99cd1c3183da0bf849
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: exception
      exception: SyntaxError
      message: annotated name 'y' can't be nonlocal
      frames: [paddle.fluid.dygraph.dygraph_to_static.utils.ast_to_func, paddle.fluid.dygraph.dygraph_to_static.program_translator._convert,
        paddle.fluid.dygraph.dygraph_to_static.program_translator.convert_with_cache, paddle.fluid.dygraph.dygraph_to_static.program_translator.convert_to_static,
        'script: np.testing.assert_array_equal(static(paddle.ones([1])).numpy(), [2.0])']
    digest: 8f99cd1c3183da0bf849
    forks: true
  - releases: [2.5.0, 2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2]
    status: crash
    signature:
      kind: exception
      exception: SyntaxError
      message: annotated name 'y' can't be nonlocal
      frames: [paddle.jit.dy2static.utils.ast_to_func, paddle.jit.dy2static.program_translator._convert,
        paddle.jit.dy2static.program_translator.convert_with_cache, paddle.jit.dy2static.program_translator.convert_to_static,
        'script: np.testing.assert_array_equal(static(paddle.ones([1])).numpy(), [2.0])']
    digest: 8f99cd1c3183da0bf849
    forks: true
  - releases: [3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: fixed
    digest: 8f99cd1c3183da0bf849
    forks: true
