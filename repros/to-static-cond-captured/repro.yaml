title: static.nn.cond under to_static crashes when a branch reads an eager tensor
source: https://github.com/PaddlePaddle/Paddle/issues/78739
reported: {release: "3.3"}
differs: >-
  The maintainers discourage paddle.static calls inside to_static. The script accepts a clean
  error.
bug:
  - {signal: SIGSEGV, frames: ["offset) * 2.0"]}
  - {signal: SIGSEGV, frames: [GenerateUniqueName]}
  - {signal: SIGSEGV, frames: ["Tracer::TraceOp"]}
control: repro.py --control
