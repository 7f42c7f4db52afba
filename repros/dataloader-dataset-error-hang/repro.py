"""An error while collating a batch should reach the loop that reads the DataLoader.

The reader thread dies, and the loop waits for it for ever.
"""

import numpy as np
import paddle
import sys
import time

control = "--control" in sys.argv


class Rows(paddle.io.Dataset):
    def __len__(self):
        return 8

    def __getitem__(self, i):
        time.sleep(0.1)  # The loop must be waiting already when the reader fails.
        return np.zeros([1 if control else i + 1], "float32")  # Ragged rows can't be stacked.


loader = paddle.io.DataLoader(Rows(), batch_size=4)
try:
    batches = list(loader)
except Exception as error:
    print("the error reached the caller:", type(error).__name__)
else:
    assert control, f"the error was swallowed after {len(batches)} batches"
