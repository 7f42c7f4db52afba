"""A DataLoader should yield whatever its collate_fn returns, or raise an error.

When a batch holds no array, the epoch ends at once and in silence.
"""

import numpy as np
import paddle
import sys


class Pairs(paddle.io.Dataset):
    def __len__(self):
        return 6

    def __getitem__(self, i):
        return i, -i


def columns(samples):
    column = np.array if "--control" in sys.argv else list
    return [column(values) for values in zip(*samples)]


batches = list(paddle.io.DataLoader(Pairs(), batch_size=2, collate_fn=columns))
assert len(batches) == 3, batches
