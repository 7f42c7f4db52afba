title: pixel_shuffle divides by zero when its factor is zero
source: scan of 2.3.2 against 2.4.2
bug:
  - {signal: SIGFPE, frames: [PixelShuffle]}
control: repro.py --control
