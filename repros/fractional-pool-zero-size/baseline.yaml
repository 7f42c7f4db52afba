# Written by `paddle-repro record`. Do not edit.
format: 2
lanes:
  cpu:
  - releases: [1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.8.2, 1.8.3, 1.8.4, 1.8.5, 2.0.0, 2.0.1, 2.0.2,
      2.1.0, 2.1.1, 2.1.2, 2.1.3, 2.2.0, 2.2.1, 2.2.2, 2.3.0, 2.3.1, 2.3.2, 2.4.0, 2.4.1, 2.4.2, 2.5.0,
      2.5.1, 2.5.2, 2.6.0, 2.6.1, 2.6.2]
    status: n/a
    digest: 1e5768dbb7cc86ebcb8e
    forks: true
  - releases: [3.0.0]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['phi::funcs::FractionalMaxPool2dFunctor::operator()', 'phi::FractionalMaxPool2dKernel',
        'paddle::experimental::fractional_max_pool2d', fractional_max_pool2d_ad_func, 'paddle::pybind::eager_api_fractional_max_pool2d']
      statements: ['out = pool(paddle.ones([1, 1, 7, 7]), output_size=size, random_u=0.3)']
    digest: 1e5768dbb7cc86ebcb8e
    forks: true
  - releases: [3.1.0, 3.1.1, 3.2.0, 3.2.1, 3.2.2, 3.3.0, 3.3.1]
    status: crash
    signature:
      kind: signal
      signal: SIGFPE
      frames: ['phi::funcs::FractionalMaxPool2dFunctor::operator()', 'phi::FractionalMaxPoolRawKernel',
        'paddle::experimental::fractional_max_pool2d', fractional_max_pool2d_ad_func, 'paddle::pybind::eager_api_fractional_max_pool2d']
      statements: ['out = pool(paddle.ones([1, 1, 7, 7]), output_size=size, random_u=0.3)']
    digest: 1e5768dbb7cc86ebcb8e
    forks: true
