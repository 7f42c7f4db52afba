title: CreatePaddlePredictor crashes on a model with operators that the library does not know
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/6318
reported: {release: "2.9", platform: linux-aarch64}
differs: >-
  The reporter's library says 2.9, but its frames are those of a vendor fork of about 2.6 with
  logging compiled out. That drops the check for an unknown operator, so OpLite::Attach is called
  on a null pointer. The x86 wheels of the lite lane keep the check and abort on it, in the same
  Program::Build; the aarch64-lite lane shows the report's segfault only with such a library. The
  model is not the reporter's YOLOv3, but two of its operators, with three inputs and no weights.
bug:
  - {signal: SIGABRT, frames: [Program::Build], message: no Op found}
  - {signal: SIGSEGV, frames: [OpLite::Attach, Program::Build]}
lanes:
  lite: {build: make_model.py, control: repro.py --control}
  aarch64-lite: {build: build.sh, run: ./repro, control: ./repro --control}
