"""What a program prints for a terminal, and not for a reader."""

import re

_ESCAPE = re.compile(r"\x1b\[[\d;?]{0,30}[A-Za-z]")


def without_escapes(text: str) -> str:
    """With no colours and no movements of the cursor."""
    return _ESCAPE.sub("", text)
