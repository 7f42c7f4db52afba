"""Writes the public names of the package under test to names.json. Python 3.7 or later."""

import inspect
import json
import os
import pkgutil
import sys
import warnings

warnings.simplefilter("ignore")
MODULE = os.environ["PADDLE_REPRO_MODULE"]
DEEPEST = 3  # paddle.nn.functional
package = __import__(MODULE)
holders = {
    name: module
    for name, module in list(sys.modules.items())
    if name.partition(".")[0] == MODULE and name.count(".") < DEEPEST and "._" not in name
    if hasattr(module, "__path__")
}
found = {name: set(dir(module)) for name, module in holders.items()}
for name, module in holders.items():  # those that nothing has imported yet
    found[name].update(info.name for info in pkgutil.iter_modules(module.__path__))
if hasattr(package, "to_tensor"):
    found[MODULE + ".Tensor"] = set(dir(package.to_tensor([1.0]))) | set(dir(package.Tensor))
    found[MODULE + ".nn.Layer"] = set(dir(package.nn.Layer()))

keywords = set()  # type: set[str]
for name, module in list(sys.modules.items()):
    if name.partition(".")[0] == MODULE:
        values = list(vars(module).values())
        values += [
            member for value in values if isinstance(value, type) for member in vars(value).values()
        ]
        for function in filter(inspect.isfunction, values):
            code = getattr(inspect.unwrap(function), "__code__", function.__code__)
            keywords.update(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
            if code.co_flags & inspect.CO_VARKEYWORDS:  # it may take any word from them
                words = (word for word in code.co_consts if isinstance(word, str))
                keywords.update(filter(str.isidentifier, words))
found["(keyword)"] = keywords

with open("names.json", "w") as file:
    json.dump(
        {h: sorted(n for n in names if not n.startswith("_")) for h, names in found.items()}, file
    )
