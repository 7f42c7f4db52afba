# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.5.0, 2.5.1, 2.5.2,
      2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: n/a
    digest: ec49ce9f3cddd01bdc61
    forks: true
  - releases: [2.0.0, 2.0.1, 2.0.2, 2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1,
      2.3.2]
    status: pass
    digest: ec49ce9f3cddd01bdc61
    forks: true
  - releases: [2.4.0, 2.4.1, 2.4.2]
    status: crash
    signature:
      kind: exception
      exception: TypeError
      message: 'create_program_desc(): incompatible function arguments. The following argument types
        are supported: | N. (self: paddle.fluid.libpaddle.ProgramDescTracer, arg0: List[paddle.fluid.libpaddle.VarBase],
        arg1: str, arg2: List[paddle.fluid.libpaddle.VarBase], arg3: str, arg4: str) -> Tuple[paddle::framework::ProgramDesc,
        List[str], List[str], List[paddle.fluid.libpaddle.VarBase]] Invoked with: <paddle.fl'
      frames: [paddle.fluid.dygraph.jit._trace, paddle.fluid.dygraph.jit.trace, 'script: out, _ =
          paddle.jit.TracedLayer.trace(layer, inputs=[data])']
    digest: ec49ce9f3cddd01bdc61
    forks: true
