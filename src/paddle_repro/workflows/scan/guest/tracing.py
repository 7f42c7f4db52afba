"""Records the calls that an example makes to Paddle, so that they can be made again."""

from __future__ import annotations

import ast
import importlib
import time
from typing import Any

from .survey import ABSENT, literal, parameters_of, resolve
from .values import describe, holds_data, is_sparse

paddle: Any = importlib.import_module("paddle")
np: Any = importlib.import_module("numpy")

HOOK = "_traced_"
_MOST_CALLS = 40  # a training loop says nothing new after its first round
_MOST_LISTED = 36  # a larger array is replaced by seeded values in the same range
_LARGEST = 200_000


class Unwritable(Exception):
    """No short expression gives this value."""


class WrapCalls(ast.NodeTransformer):
    """Makes `f(x)` into `_traced_(f)(x)`. Functions stay as they are, for `to_static` to read."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Lambda)):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.Call):
            node.func = ast.Call(ast.Name(HOOK, ast.Load()), [node.func], [])
        return node


class Tracer:
    def __init__(self, names: list[str]) -> None:
        self._values = {name: resolve(name) for name in names}  # which keeps each id taken
        self._names = {
            id(value): name
            for name, value in reversed(list(self._values.items()))
            if value is not ABSENT and value is not None
        }
        self.reset()

    def reset(self) -> None:
        self.calls: list[dict[str, Any]] = []
        self.step = 0
        self._made: dict[int, tuple[Any, dict[str, Any]]] = {}  # objects, and their constructors

    def wrap(self, function: Any) -> Any:
        api, receiver, member = self._identify(function)
        if not api or len(self.calls) >= _MOST_CALLS:
            return function

        def traced(*args: Any, **keywords: Any) -> Any:
            record: dict[str, Any] = {"api": api, "step": self.step}
            self.calls.append(record)
            try:  # beforehand, since the call may change its arguments
                call = self._call(function, api, receiver, member, args, keywords)
            except Exception:
                call = None
            started = time.process_time()
            result = function(*args, **keywords)
            record.update(call=call, seconds=time.process_time() - started, returned=True)
            record["leaves"] = describe(result, "result")
            if call and isinstance(function, type):
                self._made[id(result)] = result, call
            return result

        return traced

    def _identify(self, function: Any) -> tuple[str, Any, str]:
        """Its public name, and for a method the object and the attribute."""
        if id(function) in self._names:
            return self._names[id(function)], None, ""
        if id(type(function)) in self._names:  # a layer
            return self._names[id(type(function))], function, ""
        receiver = getattr(function, "__self__", None)
        owner = paddle.Tensor if isinstance(receiver, paddle.Tensor) else type(receiver)
        member = getattr(function, "__name__", "")
        if id(owner) in self._names and hasattr(owner, member):
            return f"{self._names[id(owner)]}.{member}", receiver, member
        return "", None, ""

    def _call(
        self, function: Any, api: str, receiver: Any, member: str, args: Any, keywords: Any
    ) -> dict[str, Any]:
        is_layer = isinstance(function, paddle.nn.Layer)
        return {
            "type": "Call",
            "api": api,
            "receiver": None if receiver is None else self._expression(receiver),
            "member": member,
            "args": [self._expression(value) for value in args],
            "keywords": {name: self._expression(value) for name, value in keywords.items()},
            "parameters": parameters_of(function.forward if is_layer else function) or [],
        }

    def _expression(self, value: Any) -> dict[str, Any]:
        if isinstance(value, paddle.Tensor):
            return self._tensor(value)
        if isinstance(value, np.ndarray):
            return _array(value, False)
        if id(value) in self._made:
            return self._made[id(value)][1]
        if isinstance(value, (list, tuple)) and len(value) <= _MOST_LISTED:
            items = [self._expression(item) for item in value]
            return {"type": "Items", "items": items, "is_tuple": isinstance(value, tuple)}
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, float) and not np.isfinite(value):
            return {"type": "Constant", "code": f"float('{value}')"}
        code = literal(value) or self._names.get(id(value))
        if not code and isinstance(value, paddle.dtype):
            code = str(value)
        if not code or len(code) > 200:
            raise Unwritable
        return {"type": "Constant", "code": code}

    def _tensor(self, tensor: Any) -> dict[str, Any]:
        if is_sparse(tensor):
            coo = tensor.is_sparse_coo()
            form = f".to_sparse_coo({tensor.indices().shape[0]})" if coo else ".to_sparse_csr()"
            return {**_array(tensor.to_dense().numpy(), True), "suffix": form}
        if not holds_data(tensor) or tensor.numpy().dtype == np.uint16:
            raise Unwritable
        return _array(tensor.numpy(), True)


def _array(array: Any, is_tensor: bool) -> dict[str, Any]:
    kind, shape = array.dtype.kind, list(array.shape)
    if kind not in "biufc" or not 0 < array.size <= _LARGEST:
        raise Unwritable
    if array.size <= _MOST_LISTED:
        precise = array.astype("complex128" if kind == "c" else "float64")
        data = repr((precise.round(4) if kind in "fc" else array).tolist())
        data = data.replace("nan", "np.nan").replace("inf", "np.inf")
    elif kind in "biu":
        data = f"np.random.RandomState(0).randint({array.min():d}, {int(array.max()) + 1}, {shape})"
    else:
        low, high = array.real.min(), array.real.max()
        data = f"np.random.RandomState(0).uniform({low:.2g}, {high:.2g}, {shape})"
    return {
        "type": "Array",
        "data": data,
        "shape": shape,
        "dtype": array.dtype.name,
        "is_tensor": is_tensor,
    }
