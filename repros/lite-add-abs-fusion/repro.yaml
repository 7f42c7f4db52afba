title: Paddle-Lite fuses add and abs into a kernel that can't do abs on x86
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/9492
reported: {device: cpu}
differs: >-
  The report's model is large. The two operators here are inferred from its error message.
bug:
  - {signal: SIGABRT, frames: [Run], message: "unsupported active type:abs"}
lanes: [lite]
control: repro.py --control
