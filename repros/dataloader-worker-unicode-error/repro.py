"""An error in a DataLoader worker should be shown to the user.

Paddle rebuilds it from its message alone, which UnicodeDecodeError does not allow, so the user
sees "function takes exactly 5 arguments" instead.
"""

import numpy as np
import paddle
import sys
import threading


class Lines(paddle.io.IterableDataset):
    def __iter__(self):
        if "--control" in sys.argv:
            raise ValueError("invalid start byte")
        yield np.array([len(b"\xff\xfe".decode("utf-8"))])


seen = []
threading.excepthook = lambda info: seen.append(repr(info.exc_value))
loader = paddle.io.DataLoader(Lines(), batch_size=1, num_workers=1)
try:
    next(iter(loader))
except Exception as error:
    seen.append(repr(error))
for thread in threading.enumerate():  # The reader thread reports the error as it ends.
    if thread.name.startswith("Thread-"):
        thread.join(5)
shown = " ".join(seen)
assert "takes exactly 5 arguments" not in shown, shown
assert "invalid start byte" in shown, shown
