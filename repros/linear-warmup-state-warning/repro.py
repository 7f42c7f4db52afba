"""A LinearWarmup around another scheduler should load its own state without complaint.

It warns that some values were not used, although all of them are.
"""

import paddle
import sys
import warnings

lr = paddle.optimizer.lr
after_warmup = 0.1 if "--control" in sys.argv else lr.StepDecay(0.1, step_size=3)
scheduler = lr.LinearWarmup(after_warmup, warmup_steps=5, start_lr=0.0, end_lr=0.1)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    scheduler.set_state_dict(scheduler.state_dict())
complaints = [str(w.message) for w in caught if "unused" in str(w.message)]
assert not complaints, complaints
