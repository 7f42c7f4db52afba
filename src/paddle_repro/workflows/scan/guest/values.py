"""What a probe computed, in a form that can be compared across releases."""

from __future__ import annotations

import importlib
import itertools
from collections.abc import Iterator
from typing import Any

paddle: Any = importlib.import_module("paddle")
np: Any = importlib.import_module("numpy")

_MOST_ARRAYS = 12
_MOST_VALUES = 64  # of a larger array, evenly spaced ones are kept
_DEEPEST = 3
_NUMBERS = (bool, int, float, complex)


def describe(value: Any, path: str) -> list[dict[str, Any]]:
    """The arrays and numbers in `value`. Text is left out: it holds addresses and made-up names."""
    return list(itertools.islice(_leaves(value, path, 0), _MOST_ARRAYS))


def is_sparse(tensor: Any) -> bool:
    return hasattr(tensor, "is_sparse") and bool(tensor.is_sparse())


def holds_data(tensor: Any) -> bool:
    """Before 2.4, only the tensor inside a variable can tell."""
    inner = tensor if hasattr(tensor, "_is_initialized") else tensor.value().get_tensor()
    return bool(inner._is_initialized())


def _leaves(value: Any, path: str, depth: int) -> Iterator[dict[str, Any]]:
    if isinstance(value, paddle.Tensor):
        yield from _tensor(value, path)
    elif isinstance(value, (np.ndarray, np.generic, *_NUMBERS)) or _is_numbers(value):
        yield from _array(np.asarray(value), path, f"np.asarray({path})", False)
    elif depth < _DEEPEST:
        for suffix, part in itertools.islice(_parts(value), _MOST_ARRAYS):
            yield from _leaves(part, path + suffix, depth + 1)


def _is_numbers(value: Any) -> bool:
    is_sequence = isinstance(value, (list, tuple)) and len(value) > 0
    return is_sequence and all(isinstance(item, _NUMBERS) for item in value)


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, (list, tuple)):
        yield from ((f"[{index}]", item) for index, item in enumerate(value))
    elif isinstance(value, dict):
        yield from ((f"[{key!a}]", item) for key, item in value.items() if isinstance(key, str))
    elif isinstance(value, paddle.nn.Layer):
        yield ".parameters()", value.parameters()[:2]


def _tensor(tensor: Any, path: str) -> Iterator[dict[str, Any]]:
    reading, dtype = path, str(tensor.dtype).lower()
    try:
        if is_sparse(tensor):
            tensor, reading = tensor.to_dense(), f"{reading}.to_dense()"
        if 0 not in tensor.shape and not holds_data(tensor):
            return
        if dtype.endswith(("bfloat16", "bf16")):  # NumPy would show its bits
            tensor, reading = tensor.astype("float32"), f"{reading}.astype('float32')"
        array = tensor.numpy()
    except Exception:
        return
    yield from _array(array, path, f"{reading}.numpy()", True, dtype.endswith("16"))


def _array(
    array: Any, path: str, reading: str, is_tensor: bool, coarse: bool = False
) -> Iterator[dict[str, Any]]:
    if array.dtype.kind not in "biufc":
        return
    step = (array.size // _MOST_VALUES + 1) | 1  # odd, so that it doesn't stay in one column
    values = array.ravel()[::step].tolist()
    exact = array.dtype.kind in "biu"
    yield {
        "path": path,
        "reading": reading,
        "is_tensor": is_tensor,
        "shape": list(array.shape),
        "dtype": array.dtype.name,
        "coarse": coarse or array.dtype.name == "float16",
        "step": step,
        "values": " ".join(format(value, "d" if exact else ".7g") for value in values),
    }
