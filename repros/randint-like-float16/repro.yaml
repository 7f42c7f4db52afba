title: randint_like raises on a float16 tensor, which its own example uses
source: scan of 2.3.2 against 2.4.2
bug:
  - {exception: RuntimeError, message: of kernel `shape` is not registered}
  - {exception: RuntimeError, message: of kernel `shape64` is not registered}
control: repro.py --control
