"""Write a tiny Paddle model. The field numbers are those of Paddle's framework.proto."""

import os
import struct


def varint(n):
    n &= 2**64 - 1
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


def field(number, value):
    if isinstance(value, list):
        return b"".join(field(number, item) for item in value)
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def op(kind, inputs, outputs, **attrs):
    body = field(3, kind)
    for number, slots in ((1, inputs), (2, outputs)):
        body += field(number, [field(1, slot) + field(2, name) for slot, name in slots.items()])
    for name, value in attrs.items():
        code, number = {int: (0, 3), str: (2, 5), list: (3, 6), bool: (6, 10)}[type(value)]
        body += field(4, field(1, name) + field(2, code) + field(number, value))
    return body


def variable(name, kind, stored, tensor=b""):
    return field(1, name) + field(2, field(1, kind) + tensor) + field(3, stored)


def save(folder, shapes, ops, weights=None):
    """Save float32 operators that lead from the input "x" to the output "y"."""
    weights = weights or {}
    os.makedirs(folder, exist_ok=True)
    variables = [variable("feed", 9, True), variable("fetch", 10, True)]
    for name, shape in shapes.items():
        tensor = field(1, 5) + field(2, shape)
        variables.append(variable(name, 7, name in weights, field(3, field(1, tensor))))
        if name in weights:
            with open(os.path.join(folder, name), "wb") as file:
                file.write(struct.pack("<IQIi", 0, 0, 0, len(tensor)) + tensor)
                file.write(struct.pack(f"<{len(weights[name])}f", *weights[name]))
    feed = op("feed", {"X": "feed"}, {"Out": "x"}, col=0)
    fetch = op("fetch", {"X": "y"}, {"Out": "fetch"}, col=0)
    block = field(1, 0) + field(2, -1) + field(3, variables) + field(4, [feed, *ops, fetch])
    with open(os.path.join(folder, "__model__"), "wb") as file:
        file.write(field(1, block))
