title: A JSON model given through set_model_buffer crashes create_predictor
source: https://github.com/PaddlePaddle/Paddle/issues/74272
differs: >-
  The report loads an OCR model through the C++ API and does not say how that fails. Here one linear
  layer is loaded through Python.
bug:
  - {signal: SIGSEGV, frames: ["NaiveExecutor::CreateVariables"]}
control: repro.py --control
