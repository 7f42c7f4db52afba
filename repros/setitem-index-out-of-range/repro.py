"""t[index] = row should raise an error when the index is out of range.

The index is not checked, and the write crashes the process. Found by a scan.
"""

import paddle
import sys

control = "--control" in sys.argv
table = paddle.zeros([3, 3])
index = paddle.to_tensor([1 if control else 1 << 40])
try:
    table[index] = paddle.to_tensor([7.0, 8.0, 9.0])
except (IndexError, ValueError) as error:
    print("rejected:", error)
else:
    assert control, "the index was accepted"
