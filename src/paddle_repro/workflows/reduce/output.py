"""The file that a reduced script goes to."""

import errno
import os
from pathlib import Path

from paddle_repro.cases.disk import write_named_file
from paddle_repro.errors import BadInput


def check_output(output: Path, force: bool, inputs: list[Path]) -> None:
    """Before the work, so that none of it is lost."""
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise BadInput(f"{output}: is the input, which is never changed", "Name another --output.")
    if os.path.lexists(output) and not force:
        raise BadInput(f"{output}: exists already", "Name another --output, or add --force.")
    if not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise BadInput(f"{output}: can't be written", "Name a file in a folder that you can write.")


def write_output(output: Path, script: str, force: bool) -> None:
    try:
        if os.path.lexists(output) and not force:
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_named_file(output, script.encode())
    except OSError as error:
        hint = f"Here is the result, to save by hand:\n\n{script}"
        raise BadInput(f"{output}: {error.strerror}", hint) from None
