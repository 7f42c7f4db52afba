title: enable_memory_optim makes create_predictor fail on a JSON model
source: https://github.com/PaddlePaddle/Paddle/issues/75496
reported: {release: "3.0.0"}
differs: >-
  The report loads an OCR model on macOS. Here one linear layer raises the same error.
bug:
  - {exception: ValueError, message: Not find predictor_id 0 and pass_name memory_optimize_pass}
control: repro.py --control
