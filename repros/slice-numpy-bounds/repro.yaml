title: NumPy integers don't work as slice bounds
source: https://github.com/PaddlePaddle/Paddle/issues/26016
reported: {release: "1.8.3"}
differs: >-
  The report's error comes from the slice operator, as on 1.8.0 and 1.8.1. From 1.8.2 the bounds
  are rejected earlier, by type.
bug:
  - {exception: EnforceNotMet, message: only allows None or integers in slice item}
  - {exception: ValueError, message: only allows None or integers in slice item}
  - {assertion: "assert_array_equal(got, rows[2:5])"}
control: repro.py --control
