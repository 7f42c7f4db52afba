"""split into -1 parts should raise an error.

It reserves room for that many outputs, and the process aborts. Found by a scan.
"""

import paddle
import sys

count = 2 if "--control" in sys.argv else -1
try:
    parts = paddle.split(paddle.ones([4, 3]), count)
except (ValueError, TypeError, AssertionError) as error:
    print("rejected:", error)
else:
    assert len(parts) == count, parts
