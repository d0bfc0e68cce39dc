"""Keeps every released import working, by the table in `names.py`. Nothing else in the project uses an old name."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from station.released.names import ARGUMENTS, MOVED


def _row(old: str) -> tuple[str, dict[str, str]]:
    home, *others = MOVED[old].split()
    return home, dict(each.split("=") for each in others)


def _find(old: str, name: str) -> Any:
    home, others = _row(old)
    if name in others:
        module, _, new = others[name].partition(":")
        return getattr(import_module(module or home), new or name)
    if name == "__all__" and home != old:
        there = vars(import_module(home))
        return [*there.get(name, (each for each in there if each[0] != "_")), *others]
    if home == old or name.startswith("__"):
        raise AttributeError(f"module {old!r} has no attribute {name!r}")
    return getattr(import_module(home), name)


class _Moved(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return _find(self.__name__, name)

    def __dir__(self) -> list[str]:
        return self.__all__

    def __setattr__(self, name: str, value: Any) -> None:
        own = name.startswith("__") or f"{self.__name__}.{name}" in MOVED
        super().__setattr__(name, value) if own else setattr(import_module(_row(self.__name__)[0]), name, value)


class _Finder:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name in MOVED and _row(name)[0] != name:
            return ModuleSpec(name, self, is_package=any(old.startswith(f"{name}.") for old in MOVED))  # type: ignore[arg-type]
        spec: Any = PathFinder.find_spec(name, path) if name in MOVED or name in ARGUMENTS else None
        if spec:
            spec.loader.exec_module = partial(_load, spec.loader.exec_module)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Moved(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _load(usual: Callable[[ModuleType], None], module: Any) -> None:
    """Load a module that is where it was, and let it answer to its old names."""
    usual(module)
    if module.__name__ in MOVED:
        module.__getattr__ = partial(_find, module.__name__)
    for name, old, new in map(str.split, ARGUMENTS.get(module.__name__, ())):
        owner, name = (found, "__init__") if isinstance(found := getattr(module, name), type) else (module, name)
        setattr(owner, name, _taking(old, new, getattr(owner, name)))


def _taking(old: str, new: str, function: Any) -> Any:
    @wraps(function)
    def either(*args: Any, **named: Any) -> Any:
        return function(*args, **{new if key == old else key: value for key, value in named.items()})

    return either


def submodule(package: str, name: str) -> ModuleType:
    """For a package's `__getattr__`, so that `station.game.Game` needs no import of its own."""
    if f"{package}.{name}" not in MOVED:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return import_module(f"{package}.{name}")


sys.meta_path.insert(0, _Finder())
