title: cross_entropy with class weights rejects the ignored label
source: https://github.com/PaddlePaddle/Paddle/issues/34718
reported: {release: "2.1.2"}
differs: >-
  A maintainer answered that ignore_index should be a valid class, though later releases accept
  any.
bug:
  - {exception: ValueError, message: label_value}
  - {exception: ValueError, message: has wrong value}
control: repro.py --control
