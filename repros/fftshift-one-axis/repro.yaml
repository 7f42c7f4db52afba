title: fftshift along one axis fails under a recent NumPy
source: scan of 3.2.2 against 3.3.1
bug:
  - {exception: SystemError, message: function roll returned a result with an exception set}
  - {exception: TypeError, message: only 0-dimensional arrays can be converted to Python scalars}
control: repro.py --control
