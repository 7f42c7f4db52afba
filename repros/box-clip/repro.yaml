title: box_clip crashes on input that has no LoD
source: https://github.com/PaddlePaddle/models/issues/2154
reported: {platform: linux-x86_64, device: gpu}
differs: >-
  The report, of April 2019, names no release and shows the GPU kernel. The cuda10 and cuda lanes
  run that kernel; the others run the CPU kernel, which faults at the same address. The reporter's
  boxes came out of a detection network and a reshape; here they are a constant with no LoD. The
  script calls the operator itself, since 2.5 removed fluid.layers.box_clip.
bug:
  - {signal: SIGSEGV, frames: [BoxClipKernel]}
control: repro.py --control
lanes:
  cpu:
  aarch64:
  macos:
  cuda10: {run: repro.py --gpu, control: repro.py --gpu --control, device: gpu}
  cuda: {run: repro.py --gpu, control: repro.py --gpu --control, device: gpu}
