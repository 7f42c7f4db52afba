# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5]
    status: n/a
    digest: 6d259747e1ef56d616dd
    forks: true
  - releases: [2.0.0, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2, 2.5.0, 2.5.1,
      2.5.2]
    status: crash
    signature:
      kind: exception
      exception: AssertionError
      message: Each dimension value of 'shape' in reshape must not be negative except one unknown
        dimension. But received shape[N] = N.
      frames: ['script: assert list(net(paddle.ones([2, 3, 4])).shape) == [6, 4]']
    digest: 6d259747e1ef56d616dd
    forks: true
  - releases: [2.6.0, 2.6.1, 2.6.2, 3.0.0, 3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature:
      kind: exception
      exception: AssertionError
      message: Each dimension value of 'shape' in reshape must not be negative except one unknown
        dimension. But received shape[N] = N.
      frames: [paddle.jit.dy2static.program_translator._perform_call, 'script: assert list(net(paddle.ones([2,
          3, 4])).shape) == [6, 4]']
    digest: 6d259747e1ef56d616dd
    forks: true
