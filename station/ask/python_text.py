"""A short Python program as it is being written. Whatever a user typed goes into it only as a literal."""

import json
from collections.abc import Mapping
from fractions import Fraction

from station.ask.number_tests import Number
from station.chance.exact_numbers import as_fraction

WIDTH, LONGEST_LAMBDA = 88, 72


class Program:
    """With `fractions`, its decimals are written as fractions, for where floats would not come out exactly."""

    def __init__(self, fractions: bool) -> None:
        self.fractions = fractions
        self._imports: dict[str, set[str]] = {}
        self._lines: list[str] = []
        self._names: set[str] = set()

    def use(self, module: str, name: str) -> str:
        """How to write a module's function, which is then imported."""
        names = self._imports.setdefault(module, set())
        if module in ("station", "random"):
            return f"{module}.{name}"
        names.add(name)
        return name

    def call(self, function: str, *arguments: object) -> str:
        """A call of a function that is named as in "math.comb"."""
        return f"{self.use(*function.split('.'))}({', '.join(map(str, arguments))})"

    def add(self, *lines: str) -> None:
        self._lines += lines

    def let(self, word: str, value: str) -> str:
        """Give the value a name of its own: this word, with a number after it if need be."""
        name, number = word, 1
        while name in self._names:
            name = f"{word}_{(number := number + 1)}"
        self._names.add(name)
        self.add(f"{name} = {value}")
        return name

    def define(self, name: str, parameter: str, *body: str) -> str:
        """Write a function, unless it is there already."""
        if name not in self._names:
            self._names.add(name)
            self.add("", f"def {name}({parameter}):", *(f"    {line}" for line in body), "")
        return name

    def function(self, name: str, parameter: str, value: str) -> str:
        """The shortest clear way to hand over a function. It gets the `name` only if it is long."""
        if (called := value.removesuffix(f"({parameter})")).isidentifier() and called != value:
            return called
        if len(value) > LONGEST_LAMBDA:
            return self.define(name, parameter, f"return {value}")
        return f"lambda {parameter}: {value}"

    def number(self, value: Number, as_a_fraction: bool = False) -> str:
        top, bottom = value.as_integer_ratio()
        if bottom == 1:
            return str(top)
        is_short = len(decimal := repr(float(value))) < 12 and Fraction(decimal) == value
        if as_a_fraction or as_fraction(float(value)) != value:
            return self.call("fractions.Fraction", *([f'"{decimal}"'] if is_short else [top, bottom]))
        return decimal if is_short else f"{top} / {bottom}"

    def literal(self, value: object) -> str:
        """As Python writes it, but with double quotes."""
        if isinstance(value, str):
            return json.dumps(value, ensure_ascii=False)
        if isinstance(value, Fraction):
            return self.number(value, self.fractions)
        if isinstance(value, tuple):
            return f"({', '.join(map(self.literal, value))}{',' if len(value) == 1 else ''})"
        return _bracketed("[]", list(map(self.literal, value))) if isinstance(value, list) else repr(value)

    def table(self, entries: Mapping[object, str]) -> str:
        """A dict, whose entries are written already."""
        return _bracketed("{}", [f"{self.literal(key)}: {entry}" for key, entry in entries.items()])

    def ending_with(self, answer: str) -> str:
        """The whole program."""
        imports = [
            f"from {module} import {', '.join(sorted(names))}" if names else f"import {module}"
            for module, names in sorted(self._imports.items(), key=lambda each: (each[0] == "station", each[0]))
        ]
        return "\n".join([*imports, *self._lines, answer]).replace("\n\n\n", "\n\n")


def _bracketed(brackets: str, parts: list[str]) -> str:
    """On one line if they are few, and else on lines of their own."""
    if len(text := ", ".join(parts)) <= WIDTH:
        return f"{brackets[0]}{text}{brackets[1]}"
    lines = ["   "]
    for part in parts:
        if len(lines[-1]) + len(part) > WIDTH - 2 and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {part},"
    return "\n".join([brackets[0], *lines, brackets[1]])
