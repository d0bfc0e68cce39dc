"""A question's conditions and prizes, as Python."""

import re
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from station.ask.conditions import Condition, joined
from station.ask.number_tests import NumberTest
from station.ask.payouts import Payout
from station.ask.python_items import StageItems
from station.ask.python_text import Program
from station.ask.question import ChanceQuestion
from station.ask.traits import is_a_number, value_of

AMOUNT = "amount"  # The variable that holds what is won, and not the draws that win it.
# Each comparison's sign, and that of its opposite.
SIGNS = {
    "exactly": ("==", "!="),
    "at least": (">=", "<"),
    "at most": ("<=", ">"),
    "more than": (">", "<="),
    "less than": ("<", ">="),
}
MEASURES = {
    "total": "sum({0})",
    "product": "prod({0})",
    "difference": "max({0}) - min({0})",
    "minus": "{0}[0] - {0}[1]",
    "highest": "max({0})",
    "lowest": "min({0})",
}
# Tests of the pairs that `station.overlap` gives, under the pairs that pass them.
PAIRS: dict[frozenset[Hashable], str] = {
    frozenset([(True, True), (True, False)]): "{0}[0]",
    frozenset([(True, True), (False, True)]): "{0}[1]",
    frozenset([(True, True), (True, False), (False, True)]): "any({0})",
}


def number_test(program: Program, test: NumberTest, number: str, whole: bool = True) -> str:
    """The test, applied to the Python for a number. Unless that is known to be `whole`, it may be a decimal."""
    how, figures = test.how, list(map(program.literal, test.figures))
    no, equals = "not " if test.negated else "", SIGNS["exactly"][test.negated]
    if how in SIGNS:
        return f"{number} {SIGNS[how][test.negated]} {figures[0]}"
    if how == "between":
        return f"{no}{figures[0]} <= {number} <= {figures[1]}"
    if how == "one of":
        return f"{number} {no}in {program.literal(test.figures)}"
    if how in ("even", "odd", "multiple"):
        left = f"({number})" if " - " in number else number
        return f"{left} % {figures[0] if figures else 2} {equals} {int(how == 'odd')}"
    n, is_whole = ("n", "") if whole else ("int(n)", "n % 1 == 0 and ")
    if how == "factor":
        name = program.define("is_factor", "n, of", f"return {is_whole}n > 0 and of % n == 0")
        return f"{no}{name}({number}, {figures[0]})"
    root = program.call("math.isqrt", n)
    if how == "prime":
        rule = f"{is_whole}n > 1 and all(n % k != 0 for k in range(2, {root} + 1))"
    else:
        rule = f"n >= 0 and {root} ** 2 == n"
    return f"{no}{program.define(f'is_{how}', 'n', f'return {rule}')}({number})"


class ConditionWriter:
    """It writes about the Python variable `name`, which holds one go. `parts` has the Python for each stage's result.

    With no parts, the variable holds just what the conditions are about: a number, or a word for how alike a hand is.
    """

    def __init__(
        self,
        program: Program,
        question: ChanceQuestion,
        items: Sequence[StageItems],
        name: str,
        parts: Mapping[int, str],
    ) -> None:
        self.program, self.question, self.items, self.name, self.parts = program, question, items, name, parts

    def all_of(self, conditions: Sequence[Condition]) -> str:
        return joined(conditions, self._condition)

    def measure(self, condition: Condition) -> str:
        """The number that a condition is about."""
        if condition.test == "payout" and self.question.payout and self.name != AMOUNT:
            return f"{self._won(self.question.payout)}({self.name})"
        if not self.parts:
            return self.name
        if condition.test == "count":
            return self._count(condition)
        if condition.test == "product" and not self._single(condition):
            self.program.use("math", "prod")
        return self._single(condition) or MEASURES[condition.test].format(self._hand(condition))

    def test(self, condition: Condition, number: str) -> str:
        """A condition about a number, applied to the Python for that."""
        payout = self.question.payout
        amounts = [payout.price, payout.consolation, *(prize.value for prize in payout.prizes)] if payout else []
        values = [value for stage in self.items for value in stage.values.values()]
        whole = not any(isinstance(each, Fraction) for each in (*amounts, *values))
        return number_test(self.program, condition, number, whole)

    def _condition(self, condition: Condition) -> str:
        if condition.is_about_likeness:
            return self._likeness(condition)
        single = self._single(condition) if self.parts else ""
        if condition.test == "count" and single and condition.passes(0) != condition.passes(1):
            return self._is(single, condition, negated=condition.passes(0))
        if condition.is_about_a_number:
            return self.test(condition, self.measure(condition))
        hand, number = self._hand(condition), int(condition.number)
        drawn = single or f"{hand}[{number - 1}]"
        if number <= self.question.scopes[condition.stage].fewest or all(s.single for s in self._stages(condition)):
            return self._is(drawn, condition, condition.negated)
        return f"{'not ' if condition.negated else ''}(len({hand}) >= {number} and {self._is(drawn, condition)})"

    def _stages(self, condition: Condition) -> list[StageItems]:
        return [self.items[place] for place in self.question.scopes[condition.stage].places]

    def _single(self, condition: Condition) -> str:
        """The Python for the one item that it is about, or "" if it is about a hand."""
        first, *others = self.question.scopes[condition.stage].places
        return self.parts[first] if self.items[first].single and not others else ""

    def _hand(self, condition: Condition) -> str:
        places = self.question.scopes[condition.stage].places
        if len(places) == 1:
            return f"[{single}]" if (single := self._single(condition)) else self.parts[places[0]]
        if all(stage.single for stage in self.items):
            return self.name
        return f"[{', '.join(self.parts[at] if self.items[at].single else f'*{self.parts[at]}' for at in places)}]"

    def _values(self, condition: Condition) -> list[tuple[str, Hashable]]:
        """Each item that it may see, with what stands for that."""
        stages = self._stages(condition)
        skipped = [("", None) for stage in stages if stage.single and stage.may_stop]
        return [*(pair for stage in stages for pair in stage.values.items()), *skipped]

    def _wanted(self, condition: Condition) -> list[Hashable]:
        """The values that have its trait. An item of which there are none is still named."""
        what, trait = condition.what, self.question.scopes[condition.stage].traits[condition.what].items
        wanted = list(dict.fromkeys(value for item, value in self._values(condition) if item in trait))
        return wanted or ([value_of(what) if is_a_number(what) else what] if trait == {what} else [])

    def _count(self, condition: Condition) -> str:
        if single := self._single(condition):
            return f"int({self._is(single, condition)})"
        test, hand = self._is("item", condition), self._hand(condition)
        if test.startswith("item == "):
            return f"{hand}.count({test.removeprefix('item == ')})"
        return f"sum({test} for item in {hand})"

    def _is(self, drawn: str, condition: Condition, negated: bool = False) -> str:
        what, wanted, literal = condition.what, self._wanted(condition), self.program.literal
        values, no = [value for _, value in self._values(condition)], "not " if negated else ""
        if all(isinstance(value, tuple) and (what in value) == (value in wanted) for value in values):
            return f"{literal(what)} {no}in {drawn}"
        if all(isinstance(value, int | Fraction) for value in values) and wanted and (test := _as_a_test(what)):
            return number_test(self.program, test.changed(negated=negated), drawn)
        if len(wanted) == 1:
            return f"{drawn} {SIGNS['exactly'][negated]} {literal(wanted[0])}"
        if frozenset(wanted) in PAIRS:
            return no + PAIRS[frozenset(wanted)].format(drawn)
        return f"{drawn} {no}in {literal(wanted)}"

    def _likeness(self, condition: Condition) -> str:
        equals = SIGNS["exactly"][condition.negated]
        if not self.parts:
            return f'{self.name} {equals} "{condition.test}"'
        hand, scope = self._hand(condition), self.question.scopes[condition.stage]
        sorts = {value: scope.sort_of(item, condition.what) for item, value in self._values(condition)}
        if not condition.what or all(value == sort for value, sort in sorts.items()):
            found = f"set({hand})"
        else:
            found = f"{{{self._sort(sorts)} for item in {hand}}}"
        return f"len({found}) {equals} {1 if condition.test == 'same' else f'len({hand})'}"

    def _sort(self, sorts: Mapping[Hashable, str]) -> str:
        """The Python that gives an item's suit, say."""
        for at in range(3):
            if all(isinstance(value, tuple) and value[at : at + 1] == (sort,) for value, sort in sorts.items()):
                return f"item[{at}]"
        table = self.program.table({value: self.program.literal(sort) for value, sort in sorts.items()})
        return f"{self.program.let('sort_of', table)}[item]"

    def _won(self, payout: Payout) -> str:
        program, body = self.program, []
        less = " - cost" if payout.price else ""
        for prize in payout.prizes:
            times = self.measure(prize.when[0]) if prize.each else ""
            times = times and f" * {f'({times})' if ' - ' in times else times}"
            body += [f"if {self.all_of(prize.when)}:", f"    return {program.literal(prize.value)}{times}{less}"]
        cost = [f"cost = {program.literal(payout.price)}"] if payout.price else []
        return program.define("won", self.name, *cost, *body, f"return {program.literal(payout.consolation)}{less}")


def _as_a_test(trait: str) -> NumberTest | None:
    """The sum that tells whether a number has this trait, if that is plainer than a list."""
    if trait in ("even", "odd"):
        return NumberTest.model_validate({"how": trait})
    if found := re.fullmatch(r"multiple of (\d+)", trait):
        return NumberTest(how="multiple", number=int(found[1]))
    if found := re.fullmatch(r"(-?[\d.]+) or (more|less)", trait):
        return NumberTest(how="at least" if found[2] == "more" else "at most", number=float(found[1]))
    return None
