"""The menus for an event: a row for each condition, and a button that adds another."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as ipw

from station.ask.conditions import MOST_CONDITIONS, Condition
from station.ask.number_tests import COMPARISONS, LARGEST_NUMBER
from station.ask.stages import Scope
from station.errors import StationError
from widgets.frame.panel import Panel, row, set_menu, show, styled, unlabelled

TESTS = {
    **{how: ("count", how) for how in COMPARISONS},
    "draw no.": ("nth", "exactly"),
    "total is": ("total", "exactly"),
    **{f"total {how}": ("total", how) for how in ("at least", "at most")},
    "all the same": ("same", "exactly"),
    "all different": ("different", "exactly"),
}
OPENINGS = {"that": ("and", False), "not": ("and", True)}
JOINS = {"and": ("and", False), "or": ("or", False), "and not": ("and", True), "or not": ("or", True)}


class WholeBox(ipw.FloatText):
    """A box for a whole number in a range. Any other is refused, where a bounded box would change it in silence."""

    def __init__(self, panel: Panel, name: str, allowed: range, on_change: Callable[[], object]) -> None:
        super().__init__()  # With a step, the browser would round what is typed.
        self.number, self.allowed = 0, allowed
        self._panel, self._name, self._on_change = panel, name, on_change
        panel.watch(self, self._typed)

    def display(self, number: int) -> None:
        with self._panel.quietly():
            self.value = self.number = number

    def _typed(self, typed: float) -> None:
        if not typed.is_integer() or int(typed) not in self.allowed:
            self.display(self.number)
            low, high = self.allowed[0], self.allowed[-1]
            raise StationError(f"{self._name} takes a whole number from {low:,} to {high:,}, not {typed:,.12g}.")
        self.number = int(typed)
        self._on_change()


class Stepper(ipw.HBox):
    """A `WholeBox`, with a button on each side that is large enough for a finger."""

    def __init__(self, panel: Panel, name: str, low: int, high: int, on_change: Callable[[], object]) -> None:
        self.box = unlabelled(WholeBox(panel, f"“{name}”", range(low, high + 1), on_change), name)
        self.less = panel.button("−", lambda: self._step(-1), repeatable=True)
        self.more = panel.button("+", lambda: self._step(1), repeatable=True)
        self.less.tooltip, self.more.tooltip = f"{name}: one less", f"{name}: one more"
        super().__init__([self.less, self.box, self.more])
        self.add_class("sl-stepper")

    def _step(self, by: int) -> None:
        if self.box.number + by in self.box.allowed:
            self.box.value += by


class ConditionRow(ipw.HBox):
    def __init__(self, panel: Panel, on_change: Callable[[], object], on_remove: Callable[[Any], object]) -> None:
        self.join, self.test, self.what = (
            panel.watch(unlabelled(ipw.Dropdown(), name), lambda _: on_change())
            for name in ("And, or, not", "Kind of condition", "What")
        )
        self.number = Stepper(panel, "Number", -LARGEST_NUMBER, LARGEST_NUMBER, on_change)
        self.remove = styled(panel.button("×", lambda: on_remove(self)), "sl-remove")
        self.remove.tooltip = "Take this condition away"
        super().__init__([self.join, self.test, self.number, self.what, self.remove])
        styled(self, "sl-row", "sl-condition")
        self._joins = OPENINGS

    def read(self, source: Scope) -> Condition:
        """What the menus say. Only a new kind of condition, whose last menu is another one, starts that afresh."""
        (test, how), (joiner, negated) = TESTS[self.test.value], self._joins[self.join.value]
        said = {"test": test, "how": how, "negated": negated, "joiner": joiner}
        condition = Condition.model_validate(said | {"number": self.number.box.number, "what": self.what.value})
        if condition.choices(source) != self._shown.choices(source):
            return condition.changed(what=next(iter(condition.choices(source)), ""))
        return condition

    def display(self, condition: Condition, source: Scope, first: bool) -> None:
        self._shown = condition
        self._joins = OPENINGS if first else JOINS
        joins = {meaning: name for name, meaning in self._joins.items()}
        set_menu(self.join, self._joins, joins["and" if first else condition.joiner, condition.negated])
        with_totals = source.is_numbered or condition.test == "total"
        tests = {meaning: name for name, meaning in TESTS.items() if meaning[0] != "total" or with_totals}
        chosen = tests.get((condition.test, condition.how)) or tests[condition.test, "exactly"]
        set_menu(self.test, tests.values(), chosen)
        whats = list(dict.fromkeys([*condition.choices(source), condition.what]))  # It may have left the bag.
        set_menu(self.what, whats, condition.what)
        self.number.box.display(condition.number)
        show(self.what, condition.test != "total" and any(whats))
        show(self.number, not condition.is_about_likeness)


class EventMenus(ipw.VBox):
    """It keeps at least `fewest` rows. `on_add()` is asked to put one more condition in the question."""

    def __init__(
        self, panel: Panel, title: str, fewest: int, on_change: Callable[[], object], on_add: Callable[[], object]
    ) -> None:
        self._panel, self._fewest, self._on_change = panel, fewest, on_change
        self.rows: list[ConditionRow] = []
        self._spare: list[ConditionRow] = []
        self.add = styled(panel.button("Add a condition" if fewest else "Add a given", on_add), "sl-add")
        self._head = row(styled(ipw.HTML(f"<b>{title}</b>"), "sl-grow"), self.add)
        super().__init__([self._head])

    def read(self, source: Scope) -> list[Condition]:
        return [each.read(source) for each in self.rows]

    def display(self, conditions: Sequence[Condition], source: Scope) -> None:
        rows = [*self.rows, *self._spare]
        rows += [ConditionRow(self._panel, self._on_change, self._remove) for _ in conditions[len(rows) :]]
        self.rows, self._spare = rows[: len(conditions)], rows[len(conditions) :]
        for place, (each, condition) in enumerate(zip(self.rows, conditions, strict=True)):
            each.display(condition, source, first=not place)
            show(each.remove, len(conditions) > self._fewest)
        self.add.disabled = len(conditions) == MOST_CONDITIONS
        self.children = [self._head, *self.rows]

    def _remove(self, gone: ConditionRow) -> None:
        if gone in self.rows and len(self.rows) > self._fewest:
            self.rows.remove(gone)
            self._spare.append(gone)
            self._on_change()
