"""What a formula may call: every name in the `__all__` of a module of this package."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import Any

FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: getattr(module, name)
    for module in (import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__))
    for name in module.__all__
}
FUNCTIONS |= {
    builtin.__name__: builtin for builtin in (abs, all, any, int, len, max, min, sorted, str, sum)
}
FUNCTIONS |= {
    "range": lambda *bounds: list(range(*bounds)),
    "zip": lambda *lists: list(zip(*lists, strict=True)),
    "reversed": lambda items: items[::-1],
    "distinct": lambda items: len(set(map(repr, items))) == len(items),
}
