title: Paddle-Lite reads a uint8 image as floats
source: https://github.com/PaddlePaddle/Paddle-Lite/issues/5829
reported: {release: "2.8"}
differs: >-
  The report feeds uint8 pixels to a detection model on a Raspberry Pi, and crashes. That the type
  is the cause is inferred. Here a one-operator model runs on x86, with an image so small that the
  over-read gives a wrong result every time instead of a crash some of the time.
bug:
  - {assertion: "the pixels were misread"}
lanes: [lite]
control: repro.py --control
