"""The Python that asks the same as a question. It is only ever shown: no page runs it."""

import json
from collections.abc import Hashable

from station.ask.conditions import Condition, joined
from station.ask.solving import Solution, likenesses
from station.ask.sources import preset_bags

FEW_CASES, FEW_KINDS = 2_000, 8  # Up to these, the Python draws from the whole source.
SIGNS = {"exactly": ("==", "!="), "at least": (">=", "<"), "at most": ("<=", ">")}


def python_for(solution: Solution) -> str:
    """A few lines, of which the last is the answer: exact if the cases can be listed, and else simulated."""
    question, writer = solution.question, _Writer(solution)
    event = joined(question.event, writer.condition)
    given = joined(question.given, writer.condition) if question.given else ""
    if solution.cases is None:
        draw = "choices" if question.put_back else "sample"
        lines = [
            "import random",
            f"items = {writer.every_item}",
            f"hands = [random.{draw}(items, k={solution.draws}) for _ in range(10_000)]",
        ]
        if given:
            lines.append(f"hands = [hand for hand in hands if {given}]")
        lines.append(f"sum({event} for hand in hands) / len(hands)")
        return "\n".join(lines)
    if writer.adds:
        name, made = "total", f"sum([station.Distribution({writer.source})] * {solution.draws})"
    else:
        order = "" if solution.ordered else ", ordered=False"
        name, made = "hand", f"station.draws({writer.bag}, {solution.draws}, replacement={question.put_back}{order})"
    asked = f"lambda {name}: {event}"
    if given:
        asked += f", given=lambda {name}: {given}"
    return f"import station\n{name}s = {made}\n{name}s.chance({asked})"


class _Writer:
    """`values` has what stands for each item in the Python: itself if there are few cases, and else its group."""

    def __init__(self, solution: Solution) -> None:
        source = self._source = solution.question.source
        self._likenesses = likenesses(solution.question)
        self.adds = solution.by_total and solution.cases is not None
        items = [item for item, count in source.counts.items() if count]
        few = len(items) <= FEW_KINDS and solution.cases_among(len(items)) <= FEW_CASES
        self._whole = few or (len(solution.groups) == len(items) and source.kind != "cards")
        self._tagged = not self._whole and any(len(group.tags) > 1 for group in solution.groups)
        self.values: dict[str, Hashable] = {item: int(item) if source.is_numbered else item for item in items}
        if not self._whole:
            for group in solution.groups:
                self.values |= dict.fromkeys(group.items, (group.tags or (group.name,)) if self._tagged else group.name)
        self.counts = dict.fromkeys(self.values.values(), 0)
        for item, value in self.values.items():
            self.counts[value] += source.counts[item]

    @property
    def source(self) -> str:
        """The values, listed if there is one of each, and else counted."""
        if self._whole and self._source.kind == "dice":
            return f"range(1, {self._source.sides + 1})"
        return _literal(list(self.counts) if max(self.counts.values()) == 1 else self.counts)

    @property
    def every_item(self) -> str:
        listed = not self.source.startswith("{")
        return self.source if listed else f"[item for item, count in {self.source}.items() for _ in range(count)]"

    @property
    def bag(self) -> str:
        named = [name for name, bag in preset_bags().items() if self._whole and bag.items == self._source.counts]
        return _literal(named[0]) if named else self.source

    def condition(self, condition: Condition) -> str:
        negated = condition.negated
        if condition.is_about_likeness:
            sorts = f"{{x[{self._likenesses.index(condition.what)}] for x in hand}}" if self._tagged else "set(hand)"
            return f"len({sorts}) {SIGNS['exactly'][negated]} {1 if condition.test == 'same' else 'len(hand)'}"
        compared = f"{SIGNS[condition.how][negated]} {condition.number}"
        if condition.test == "total":
            return f"{'total' if self.adds else 'sum(hand)'} {compared}"
        trait = self._source.traits[condition.what].items
        wanted = list(dict.fromkeys(value for item, value in self.values.items() if item in trait))
        if not wanted and not self._source.is_numbered:  # There is none of it.
            wanted = [condition.what]
        if condition.test == "nth":
            return self._is(f"hand[{condition.number - 1}]", condition.what, wanted, negated)
        if len(wanted) == 1 and not self._tagged:
            return f"hand.count({_literal(wanted[0])}) {compared}"
        return f"sum({self._is('x', condition.what, wanted, False)} for x in hand) {compared}"

    def _is(self, drawn: str, trait: str, wanted: list[Hashable], negated: bool) -> str:
        is_in = "not in" if negated else "in"
        if self._tagged:
            return f"{_literal(trait)} {is_in} {drawn}"
        if len(wanted) == 1:
            return f"{drawn} {SIGNS['exactly'][negated]} {_literal(wanted[0])}"
        return f"{drawn} {is_in} {_literal(wanted)}"


def _literal(value: object) -> str:
    """As Python writes it, but with double quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(key)}: {count}" for key, count in value.items()) + "}"
    if isinstance(value, list | tuple):
        parts = ", ".join(map(_literal, value))
        if isinstance(value, list):
            return f"[{parts}]"
        return f"({parts},)" if len(value) == 1 else f"({parts})"
    return json.dumps(value, ensure_ascii=False)
