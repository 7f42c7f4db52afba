title: to_static doesn't convert a forward that is called through its class
source: https://github.com/PaddlePaddle/Paddle/issues/65106
differs: >-
  The report saves the layer with jit.save. The script only calls it.
bug:
  - {exception: AssertionError, message: "Each dimension value of 'shape' in reshape must not be negative"}
control: repro.py --control
