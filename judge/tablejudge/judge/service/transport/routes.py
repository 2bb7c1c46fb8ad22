"""Every RPC of the API with its handler, for whichever transport serves it."""

import pkgutil
import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from google.protobuf.descriptor import MethodDescriptor

from tablejudge.judge.service import rpc
from tablejudge.judge.service.rpc.base import Dependencies, Servicer


@cache
def services() -> tuple[type[Servicer], ...]:
    for module in pkgutil.walk_packages(rpc.__path__, f"{rpc.__name__}."):
        import_module(module.name)
    return tuple(Servicer.__subclasses__())


def methods() -> list[MethodDescriptor]:
    return [method for each in services() for method in each.service.methods]


def handlers(deps: Dependencies) -> Iterator[tuple[MethodDescriptor, Callable[..., Any]]]:
    """Pair each RPC with the handler of the same name. A missing handler stops the start."""
    for kind in services():
        servicer = kind(deps)
        for method in kind.service.methods:
            yield method, getattr(servicer, re.sub(r"(?<=.)(?=[A-Z])", "_", method.name).lower())
