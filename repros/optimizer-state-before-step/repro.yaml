title: An optimizer's state_dict omits the state that it has just loaded
source: https://github.com/PaddlePaddle/Paddle/issues/51361
differs: >-
  The report builds a second model. Here both optimizers share one, so that the names agree.
bug:
  - {assertion: "sorted(resumed.state_dict()) == sorted(saved)"}
control: repro.py --control
