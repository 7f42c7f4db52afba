title: The stand-in library crashes on an operator that it does not know
bug:
  - {signal: SIGSEGV, frames: [standin::Operator::Attach, standin::Program::Build]}
build: build.sh
run: ./repro unknown
control: ./repro relu
lanes: [aarch64-lite]
