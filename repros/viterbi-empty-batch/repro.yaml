title: viterbi_decode crashes on an empty batch
source: scan of 3.2.2 against 3.3.1
bug:
  - {signal: SIGSEGV, frames: [ViterbiDecode]}
control: repro.py --control
