"""The menus for conditions: a row for each, and the test of a number that many of them end with."""

import re
from fractions import Fraction
from functools import partial
from typing import TypeVar

from station.ask.answers import AnswerError, read_answer
from station.ask.conditions import MEASURES, Condition
from station.ask.number_tests import COMPARISONS, LARGEST_NUMBER, MOST_LISTED, PROPERTIES, NumberTest, plainly
from station.ask.payouts import CURRENCIES
from station.ask.question import DraftQuestion
from station.ask.stages import Scope
from station.errors import StationError, quote
from widgets.ask.edits import fits, things_in
from widgets.ask.kit import Kit, Put, line, said, spliced

OPENINGS = {"that": ("and", False), "not": ("and", True)}
JOINS = {"and": ("and", False), "or": ("or", False), "and not": ("and", True), "or not": ("or", True)}
HOWS = {
    "exactly": "is", **{how: f"is {how}" for how in COMPARISONS if how != "exactly"},
    "between": "is from", "one of": "is one of", **{how: f"is {words}" for how, words in PROPERTIES.items()},
    "multiple": "is a multiple of", "factor": "is a factor of",
}  # fmt: skip
# The kinds of condition. Each is a `test`, except that "is" and the comparisons are short ways to write a count.
KINDS = {
    "is": "it is", **{how: how.replace("less", "fewer") for how in COMPARISONS}, "count": "how many", "nth": "draw no.",
    "same": "all the same", "different": "all different", "total": "the total", "product": "the product",
    "difference": "the difference", "minus": "first − second", "highest": "the highest", "lowest": "the lowest",
    "payout": "the amount won",
}  # fmt: skip
LONGEST_LIST = 300
Test = TypeVar("Test", bound=NumberTest)


def condition_rows(
    kit: Kit,
    question: DraftQuestion,
    conditions: list[Condition],
    put: Put[list[Condition]],
    fewest: int = 1,
    *,
    in_prize: bool = False,
) -> str:
    """It keeps at least `fewest` rows."""
    rows = ""
    for place, condition in enumerate(conditions):
        own, joins = kit.within(f"Condition {place + 1}"), JOINS if place else OPENINGS
        change: Put[Condition] = partial(lambda place, new: put(spliced(conditions, place, new)), place)
        parts = [
            _joining(own, joins, condition, change, "if" if in_prize else "that"),
            _stage(own, question, condition, change),
        ]
        parts += _statement(own, question, condition, change, with_payout=bool(question.payout) and not in_prize)
        cross = own.cross("Take this condition away", partial(put, spliced(conditions, place)))
        look = "sl-condition" if fits(condition, question) else "sl-condition sl-at-fault"
        rows += own.group(f"Condition {place + 1}", line(*parts), cross if len(conditions) > fewest else "", look=look)
    return rows


def number_row(kit: Kit, question: DraftQuestion, put: Put[list[Condition]]) -> str:
    """Just the number whose expected value, spread or distribution is wanted."""
    condition, kit = question.event[0], kit.within("Condition 1")
    scope = _scope(question, condition)

    def change(new: Condition) -> None:
        put([new if fits(new, question) else Condition(test=new.test, what=new.what, stage=new.stage)])

    kinds = ["count", *_measures(scope), *(["payout"] if question.payout else [])]
    menu = _kind_menu(kit, scope, kinds, condition.test, lambda test: change(_suited(condition, scope, test=test)))
    parts = said("of"), _stage(kit, question, condition, change), menu, _what(kit, scope, condition, change)
    return kit.group(
        "The number", line(*parts), look="sl-condition" if fits(condition, question) else "sl-condition sl-at-fault"
    )


def number_test(kit: Kit, test: Test, put: Put[Test]) -> str:
    """The menus that follow "the total"."""

    def choose(how: str) -> None:
        if how not in ("between", "one of"):
            put(test.changed(how=how, number=test.numbers[0] if test.numbers else test.number, numbers=[]))
        else:
            numbers = test.numbers or [test.number]
            put(test.changed(how=how, numbers=[min(numbers), max(numbers)] if how == "between" else numbers))

    def end(place: int, typed: str) -> None:
        put(test.changed(numbers=spliced(ends, place, _figure(typed))))

    menu, ends = kit.menu("Test", HOWS, test.how, choose), [*test.numbers, 0, 0][:2]
    if test.how == "between":
        low, high = (kit.text(label, _typed(ends[at]), partial(end, at)) for at, label in enumerate(("From", "To")))
        return f'{menu}<span class="sl-ends">{low} to {high}</span>'
    if test.how == "one of":
        listed = ", ".join(map(_typed, test.numbers))
        box = kit.text(
            "Numbers", listed, lambda typed: put(test.changed(numbers=_figures(typed))), longest=LONGEST_LIST
        )
        return menu + box
    return menu if test.how in PROPERTIES else menu + _number(kit, test, put)


def _joining(
    kit: Kit, joins: dict[str, tuple[str, bool]], condition: Condition, put: Put[Condition], opening: str
) -> str:
    meant = (condition.joiner if joins is JOINS else "and", condition.negated)
    chosen = next(words for words, meaning in joins.items() if meaning == meant)
    return kit.menu(
        "And, or, not",
        {words: words.replace("that", opening) for words in joins},
        chosen,
        lambda words: put(condition.changed(joiner=joins[words][0], negated=joins[words][1])),
    )


def _scope(question: DraftQuestion, condition: Condition) -> Scope:
    return question.scopes[condition.stage if condition.stage < len(question.scopes) else 0]


def _stage(kit: Kit, question: DraftQuestion, condition: Condition, put: Put[Condition]) -> str:
    if condition.stage < len(question.scopes) and (len(question.stages) == 1 or condition.test == "payout"):
        return ""
    names = {at: stage.name or f"stage {at}" for at, stage in enumerate(question.stages, start=1)} | {0: "all stages"}
    names.setdefault(condition.stage, f"stage {condition.stage}")

    def choose(stage: int) -> None:
        scope = question.scopes[stage]
        moved = _suited(condition, scope, stage=stage)
        if not fits(moved, question) and fits(condition, question):  # Such as a total, of a coin.
            moved = _suited(moved, scope, test="count", how="exactly", number=1)
        put(moved)

    return kit.menu("Which stage", names, condition.stage, choose)


def _statement(
    kit: Kit, question: DraftQuestion, condition: Condition, put: Put[Condition], with_payout: bool
) -> list[str]:
    scope, kind = _scope(question, condition), str(condition.test)
    if kind == "count" and condition.how in COMPARISONS:
        is_plain = scope.most == condition.number == 1 and condition.how in ("exactly", "at least")
        kind = "is" if is_plain else condition.how

    def choose(new: str) -> None:
        count = condition.number if condition.test in ("count", "nth") and not condition.numbers else 1
        if new == "is" or new in COMPARISONS:
            how, number = ("exactly", 1) if new == "is" else (new, count)
            put(_suited(condition, scope, test="count", how=how, number=number, numbers=[]))
        elif new == "count":
            put(_suited(condition, scope, test=new, how="between", numbers=[count, count + 1]))
        elif new in ("nth", "same", "different"):
            put(_suited(condition, scope, test=new, how="exactly", number=1, numbers=[]))
        else:
            put(_suited(condition, scope, test=new))

    kinds = ["is"] if scope.most == 1 else [*COMPARISONS, "count", "nth", "same", "different"]
    menu = _kind_menu(kit, scope, [*kinds, *_measures(scope), *(["payout"] if with_payout else [])], kind, choose)
    what = _what(kit, scope, condition, put)
    if kind in COMPARISONS or kind == "nth":
        return [menu, _number(kit, condition, put), what]
    return [menu, what, number_test(kit, condition, put) if kind != "is" and condition.is_about_a_number else ""]


def _measures(scope: Scope) -> list[str]:
    if not scope.is_numbered:
        return []
    return ["total"] if scope.most == 1 else [each for each in MEASURES if each != "minus" or scope.most == 2]


def _kind_menu(kit: Kit, scope: Scope, kinds: list[str], chosen: str, put: Put[str]) -> str:
    """What is chosen stays on offer, even if it has stopped making sense."""
    words = KINDS | ({"total": "the number"} if scope.most == 1 else {})
    return kit.menu("Kind of condition", {kind: words[kind] for kind in [*kinds, chosen]}, chosen, put)


def _what(kit: Kit, scope: Scope, condition: Condition, put: Put[Condition]) -> str:
    whats = list(dict.fromkeys([*condition.choices(scope), condition.what]))  # It may have left the bag.
    if not any(whats) or not (condition.is_about_a_trait or condition.is_about_likeness):
        return ""
    return kit.menu("What", whats, condition.what, lambda what: put(condition.changed(what=what)))


def _suited(condition: Condition, scope: Scope, **changes: object) -> Condition:
    """With these changes. Only if they give its last menu other entries does that start afresh."""
    new = condition.changed(**changes)
    if new.test == "payout":
        new = new.changed(stage=0)
    same_menu = new.stage == condition.stage and new.choices(scope) == condition.choices(scope)
    if same_menu or new.what in new.choices(scope):
        return new
    return new.changed(what=next(iter(things_in(scope) if new.is_about_a_trait else new.choices(scope)), ""))


def _number(kit: Kit, test: Test, put: Put[Test]) -> str:
    box = kit.text("Number", _typed(test.number), lambda typed: put(test.changed(number=_figure(typed))))
    return kit.stepped(
        "Number", box, lambda by: put(test.changed(number=_figure(str(Fraction(str(test.number)) + by))))
    )


def _typed(figure: float) -> str:
    return plainly(Fraction(str(figure))).replace(",", "")


def _figure(typed: str) -> int | float:
    """A whole number or a short decimal, which a question can keep exactly."""
    try:
        value = read_answer(re.sub(f"[{CURRENCIES}]", "", typed), "number").value
    except AnswerError:
        value = None
    if value is None or abs(value) > LARGEST_NUMBER or 10**6 % value.denominator:
        raise StationError(
            f"{quote(typed)} will not do here. Write a number such as 7, -2 or 1.5, up to {LARGEST_NUMBER:,}."
        )
    return int(value) if value.denominator == 1 else float(value)


def _figures(typed: str) -> list[int | float]:
    figures = [_figure(each) for each in re.split(r"[\s,;]+", typed) if each not in ("", "or", "and")]
    if len(figures) > MOST_LISTED:
        raise StationError(f"A list has up to {MOST_LISTED} numbers.")
    return figures
