"""Gives each module in `names` what it once had. A name is looked up, and its home imported, only when it is used."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from former.names import HOMES, MEMBERS, PACKAGES, RENAMED

TOUCHED = {*HOMES, *(name.partition(":")[0] for name in (*RENAMED, *MEMBERS))}


def _homes(module: str) -> tuple[str, ...]:
    package = next((old for old in PACKAGES if f"{module}.".startswith(f"{old}.")), None)
    return (PACKAGES[package] + module.removeprefix(package),) if package else HOMES.get(module, ())


def _look_up(module: str, name: str) -> Any:
    if f"{module}:{name}" in RENAMED:
        return resolve_name(RENAMED[f"{module}:{name}"])
    for home in map(import_module, () if name.startswith("_") else _homes(module)):
        if name in vars(home):
            return vars(home)[name]
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class Member:
    """A method or property that a class has lost, borrowed from its adapter."""

    def __init__(self, adapter: str) -> None:
        self.adapter = adapter

    def __get__(self, instance: object, owner: type) -> Any:
        return resolve_name(self.adapter).__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        resolve_name(self.adapter).__set__(instance, value)


def _complete(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_look_up, module.__name__)
    for holder, (adapter, members) in MEMBERS.items():
        home, _colon, name = holder.partition(":")
        for member in members.split() if home == module.__name__ else ():
            setattr(vars(module)[name], member, Member(f"{adapter}.{member}"))


class Changed(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _complete(module)


class Gone(Loader):
    def exec_module(self, module: ModuleType) -> None:
        for home in _homes(module.__name__):
            import_module(home)
        _complete(module)


class Finder(MetaPathFinder):
    def find_spec(self, fullname: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if fullname not in TOUCHED and not _homes(fullname):
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec is None or spec.origin is None:  # An upgrade can leave a folder with nothing but bytecode.
            return ModuleSpec(fullname, Gone(), is_package=fullname in PACKAGES)
        spec.loader = Changed(fullname, spec.origin)
        return spec
