"""Sizes as people write them."""

import re

_SIZE = re.compile(r"\s*(\d{1,20}(?:\.\d*)?|\.\d+)\s*+(?:([kmgt])[a-z]*|b[a-z]*)?\s*", re.I)
_SHIFTS = {"": 0, "k": 10, "m": 20, "g": 30, "t": 40}


def parse_size(text: str) -> int:
    """Bytes in "2GB" or "512M", where 1 GB is 1024 MB."""
    parts = _SIZE.fullmatch(text)
    size = int(float(parts[1]) * (1 << _SHIFTS[(parts[2] or "").lower()])) if parts else 0
    if size < 1 << 20:  # a bare "4" was surely not meant as four bytes
        raise ValueError(f'"{text}" is not a size such as 512MB or 2GB')
    return size


def format_size(size: int) -> str:
    """In the largest unit that is exact, so that `parse_size` reads it back."""
    return f"{size >> 30}GB" if size % (1 << 30) == 0 else f"{size / (1 << 20):g}MB"
