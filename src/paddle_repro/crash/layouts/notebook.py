"""IPython's traceback, as Jupyter, Colab and AI Studio show it.

ValueError                                Traceback (most recent call last)
Cell In[4], line 3
----> 3 y = step(x)
File ~/site-packages/paddle/tensor/math.py:179, in log(x, name)
ValueError: ...
"""

import re
from collections.abc import Iterator

from paddle_repro.crash.layouts.call_stacks import error_text, stack_of
from paddle_repro.crash.layouts.sections import sections
from paddle_repro.crash.trace import PythonFrame, Role, Trace

_HEADER = re.compile(r"\b([A-Za-z_]\w{0,80}?) {0,80}+Traceback \(most recent call last\)(?!:)")
_PLACE = re.compile(
    r"^ *+(?:Cell In ?\[|Input In \[|<ipython-input"
    r"|(?:File )?(\S{1,400}\.py)(?::\d+,)? in ([\w.<>]+))",
    re.MULTILINE,
)
_ARROW = re.compile(r"-> {0,9}(\d{1,9}) ([^\n]*)")


def read(log: str) -> Iterator[Trace]:
    if "(most recent call last)" not in log:
        return
    for header, body in sections(_HEADER, log):
        if "The above exception was" in body[-300:] or "During handling of" in body[-300:]:
            continue
        stack, _, message = body.partition(f"{header[1]}:")
        message = error_text(message)
        frames = []
        for place, source in sections(_PLACE, stack):
            arrow = _ARROW.search(source)
            line, text = (int(arrow[1]), arrow[2].strip()) if arrow else (0, "")
            function = (place[2] or "<module>").rpartition(".")[2]
            frames.append(PythonFrame(place[1] or "<cell>", line, function, text))
        python = tuple(reversed(frames))
        yield Trace(
            Role.RAISED, header.start(), None, header[1], message, stack_of(message), python
        )
