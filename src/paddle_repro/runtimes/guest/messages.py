"""The talk with the harness, over standard input and output. Python 2.7 or 3.

A message is a line of JSON, and then the bytes of the files that it lists.
"""

import json
import os

if False:
    from typing import Any

REQUESTS, REPLIES = os.fdopen(0, "rb"), os.fdopen(1, "wb")


def receive():
    # type: () -> tuple[Any, dict[str, bytes]]
    message = json.loads(REQUESTS.readline().decode("utf-8") or "null")
    listing = message["files"] if message else []
    return message, {name: REQUESTS.read(size) for name, size in listing}


def send(message, files):
    # type: (dict[str, Any], dict[str, bytes]) -> None
    message["files"] = [[name, len(data)] for name, data in files.items()]
    for data in [json.dumps(message).encode("ascii") + b"\n"] + list(files.values()):
        REPLIES.write(data)
    REPLIES.flush()
