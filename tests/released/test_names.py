"""Every function, class, member and argument of the release 7415c72 is still there.

`names.txt` lists them under their modules. An argument with "=" had a default, and those after "*" were keywords.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from station.released.names import ARGUMENTS

LISTED = Path(__file__).with_name("names.txt").read_text(encoding="utf-8")
MODULES = {module: names for module, *names in (part.strip().split("\n  ") for part in re.split(r"\n(?=\S)", LISTED))}
RENAMED = {(owner, old): new for rows in ARGUMENTS.values() for owner, old, new in map(str.split, rows)}


def set_on_instances(owner, name):
    """A field, or an attribute that one of the class's methods sets."""
    ours = [each for each in owner.__mro__ if each.__module__.startswith(("station", "widgets"))]
    return any(
        name in vars(each).get("__annotations__", ())
        or re.search(rf"self\.{name}\b[^\n(]* = ", inspect.getsource(each))
        for each in ours
    )


def check_arguments(function, name, arguments):
    """It can be called with only the arguments that it needed, and with all, each under its name and in its place."""
    if isinstance(function, type) and not issubclass(function, tuple):
        function = function.__init__
    signature = inspect.signature(getattr(function, "py_func", function))
    signature = signature.replace(parameters=[p for p in signature.parameters.values() if p.name != "self"])
    today = {each: RENAMED.get((name, each.rstrip("=")), each.rstrip("=")) for each in arguments.split()}
    placed, _, keywords = (part.split() for part in arguments.partition("*"))
    bound = signature.bind(*(today[each] for each in placed), **{today[each]: today[each] for each in keywords})
    spread = [p.name for p in signature.parameters.values() if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    assert all(key == value or key in spread for key, value in bound.arguments.items()), "an argument has moved"
    signature.bind(*(each for each in placed if "=" not in each), **{today[k]: 0 for k in keywords if "=" not in k})


def check(module, entry):
    path, called, arguments = entry.removesuffix(")").partition("(")
    name, _, member = path.partition(".")
    found = getattr(module, name)
    if member and not hasattr(found, member):
        assert not called and set_on_instances(found, member), "it is missing"
    elif called:
        check_arguments(getattr(found, member) if member else found, name, arguments)


@pytest.mark.parametrize("name", MODULES)
def test_a_released_module_has_all_that_it_had(name):
    module, broken = import_module(name), []
    for entry in MODULES[name]:
        try:
            check(module, entry)
        except (AttributeError, AssertionError, TypeError) as error:
            broken.append(f"{entry}: {error}".splitlines()[0])
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("entry", ["gone", "Game.gone", "Game.play(text)", "wilson()", "Game(seed= variant=)"])
def test_a_break_would_be_noticed(entry):
    with pytest.raises((AttributeError, AssertionError, TypeError)):
        check(import_module("station"), entry)
