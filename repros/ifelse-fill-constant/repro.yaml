title: Adding fill_constant(rows.shape) to the rows of an IfElse branch fails
source: https://github.com/PaddlePaddle/Paddle/issues/20301
reported: {release: "1.5.1", platform: macos-x86_64, device: cpu}
differs: >-
  The script is the reporter's, on the default program, with a check of the result. The bug is the
  error that 1.5.1 was reported to raise while the program is built; this script has not been run
  on 1.5.1. From 1.7 to 2.4 the program builds and then fails when it runs, because the constant has
  the four rows of the whole input and the branch has three. That is another failure, not a fix.
bug:
  - {exception: EnforceNotMet, message: Input(Y) of elementwise op should not be null}
control: repro.py --control
lanes: [cpu, macos]
