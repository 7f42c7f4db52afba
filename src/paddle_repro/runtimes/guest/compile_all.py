"""Writes the bytecode of the numbered sources in the working folder. Python 3.7 or later.

Usage: compile_all.py MTIME PROCESSES
"""

import importlib.util
import marshal
import os
import struct
import sys
import warnings

warnings.simplefilter("ignore")
MTIME, PROCESSES = map(int, sys.argv[1:])
NAMES = sorted(filter(str.isdigit, os.listdir(".")))
SHARE = next((share for share in range(1, PROCESSES) if os.fork() == 0), 0)
for name in NAMES[SHARE::PROCESSES]:
    with open(name, "rb") as source:
        text = source.read()
    try:
        code = compile(text, name, "exec")  # the import puts the real path in its place
    except (SyntaxError, ValueError):  # a template, or a file for another Python
        continue
    header = importlib.util.MAGIC_NUMBER + struct.pack("<III", 0, MTIME, len(text))
    with open(name + ".pyc", "wb") as bytecode:
        bytecode.write(header + marshal.dumps(code))
if SHARE == 0:
    sys.exit(any(os.wait()[1] for _ in range(1, PROCESSES)))
