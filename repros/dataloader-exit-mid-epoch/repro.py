"""A program should exit cleanly while its DataLoaders are part-way through an epoch.

A reader thread is still inside Paddle when the interpreter shuts down, and the process crashes.
"""

import numpy as np
import paddle
import sys
import threading
import time

reading = threading.Event()
tile = paddle.to_tensor(np.ones([100, 100], "float32"))


class Busy(paddle.io.Dataset):
    def __init__(self, seconds):
        self.until = time.monotonic() + seconds

    def __len__(self):
        return 1

    def __getitem__(self, i):
        reading.set()
        while time.monotonic() < self.until:
            paddle.matmul(tile, tile)
        return np.array([i])


# The sample takes so long that the reader thread is certain to be in Paddle at exit.
train = iter(paddle.io.DataLoader(Busy(0 if "--control" in sys.argv else 15)))
reading.wait()
if "--control" in sys.argv:
    list(train)
list(paddle.io.DataLoader(Busy(0)))  # At exit Paddle stops only the newest loader.
print("the script has finished", flush=True)
