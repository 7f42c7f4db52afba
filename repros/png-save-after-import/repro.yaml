title: Saving a PNG crashes in zlib once paddle is imported
source: https://github.com/PaddlePaddle/PaddleSeg/issues/3644
differs: >-
  The report crashes in PaddleSeg's predict.py. Only its last step, saving the mask, is kept.
bug:
  - {signal: SIGSEGV, frames: [deflateReset]}
  - {signal: SIGSEGV, frames: [PIL.ImageFile, PngImagePlugin]}
control: repro.py --control
