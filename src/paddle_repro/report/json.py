"""Cells in the form that the command contract promises."""

from collections.abc import Iterable

import msgspec

from paddle_repro.store.rows import Cell


def cell_objects(cells: Iterable[Cell]) -> list[dict[str, object]]:
    return [
        {
            "repro": cell.repro,
            "lane": cell.lane,
            "version": cell.version,
            "status": cell.status,
            "kind": cell.signature.kind if cell.signature else None,
            "signature": cell.signature.line if cell.signature else None,
            "frames": cell.signature.frames if cell.signature else (),
            "reason": cell.reason or None,
            "trials": cell.trials,
            "failures": cell.failures,
            "seconds": cell.seconds,
            "difference": cell.difference or None,
            "artifact": cell.artifact or None,
        }
        for cell in cells
    ]


def to_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=1).decode()


def render_json(cells: Iterable[Cell]) -> str:
    return to_json({"cells": cell_objects(cells)})
