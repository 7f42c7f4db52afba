"""With persistent workers, every epoch should start again from the first batch.

Once an epoch has been left with break, a later one fails.
"""

import numpy as np
import paddle
import sys

if paddle.__version__.startswith(("2.0.", "2.1.")):
    sys.exit(77)  # DataLoader has no persistent_workers yet.


class Rows(paddle.io.Dataset):
    def __len__(self):
        return 400

    def __getitem__(self, i):
        return np.full([4], i, "float32"), np.array([i])


persistent = "--control" not in sys.argv
loader = paddle.io.DataLoader(Rows(), batch_size=4, num_workers=1, persistent_workers=persistent)
wrong = []
for epoch in range(8):
    for step, (_, label) in enumerate(loader):
        if label.numpy()[0, 0] != 4 * step:
            wrong.append((epoch, step))
        if step == 5:
            break
assert not wrong, wrong
