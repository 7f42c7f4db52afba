title: static.nn.while_loop under to_static crashes when its body reads an eager tensor
source: https://github.com/PaddlePaddle/Paddle/issues/79477
bug:
  - {signal: SIGSEGV, frames: ["increment) * 1.0"]}
  - {signal: SIGSEGV, frames: [GenerateUniqueName]}
  - {signal: SIGSEGV, frames: ["Tracer::TraceOp"]}
control: repro.py --control
