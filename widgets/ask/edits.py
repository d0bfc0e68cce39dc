"""Changes to one part of a question that its other parts must follow. Whatever else moves, a remark says so."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from station.ask.conditions import Condition
from station.ask.payouts import Payout, Prize
from station.ask.question import SUMMARIES, DraftQuestion
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from station.ask.stages import Draw, DrawStage, Scope
from station.ask.starts import first_questions
from station.errors import StationError
from widgets.ask.kit import spliced

AnyDraw = TypeVar("AnyDraw", bound=Draw)
MOST_TRIED = 3  # Things that a new condition might be about.
TAKEN_OUT = "Conditions that no longer fit were taken out. Check what is asked, or press Undo."
LOWERED = "Fewer draws cannot reach the number that was asked for, so it is lower now. Check it, or press Undo."


class QuestionEdit(NamedTuple):
    question: DraftQuestion
    remark: str = ""


def fits(condition: Condition, question: DraftQuestion) -> bool:
    try:
        condition.check(question.scopes)
    except StationError:
        return False
    return condition.test != "payout" or question.payout is not None


def things_in(scope: Scope) -> list[str]:
    """What a condition may be about, without what a bag has none of."""
    there = {item for source in scope.sources for item in source.outcomes if source.items.get(item, 1)}
    return [name for name, trait in scope.traits.items() if trait.items & there]


def source_of_kind(kind: str) -> DrawSource:
    """A source for a stage to start from. Its bag is a small one."""
    if kind == "bag":
        return DrawSource(kind="bag", items={"red": 3, "blue": 2})
    return first_questions()[kind].stages[0].source


def with_stage(question: DraftQuestion, place: int, stage: DrawStage) -> DraftQuestion:
    return question.changed(stages=spliced(question.stages, place, stage))


def add_stage(question: DraftQuestion) -> QuestionEdit:
    """What was asked about the only stage stays about that one."""
    last = question.stages[-1].source
    follows = {"coins": "dice", "dice": "coins", "cards": "dice"}.get(last.kind)
    longer = question.changed(stages=[*question.stages, DrawStage(source=source_of_kind(follows) if follows else last)])
    if len(question.stages) == 1:
        return _with_conditions(longer, lambda each: each if each.test == "payout" else each.changed(stage=1))
    widened = any(not each.stage for each in question.conditions)
    return QuestionEdit(longer, "What is asked about all the stages now takes in the new one too." if widened else "")


def remove_stage(question: DraftQuestion, place: int) -> QuestionEdit:
    stages, remarks = spliced(question.stages, place), []
    if place < len(stages) and (stages[place].after or stages[place].receives):
        stages[place] = stages[place].changed(after={}, receives=False)
        remarks.append("The next stage no longer depends on it.")
    if any(not each.stage for each in question.conditions):
        remarks.append("What was asked about all the stages is now about those that are left.")

    def renumbered(each: Condition) -> Condition | None:
        if each.stage == place + 1:
            return None
        return each.changed(stage=0 if len(stages) == 1 else each.stage - (each.stage > place))

    shorter, remark = _with_conditions(question.changed(stages=stages), renumbered)
    return QuestionEdit(shorter, " ".join(filter(None, [*remarks, remark])))


def refitted(before: DraftQuestion, after: DraftQuestion, place: int) -> QuestionEdit:
    """A stage has a wholly new source. The conditions and the branches that only the old one suited go."""
    stages, remark = after.stages, ""
    if place + 1 < len(stages):
        following, known = stages[place + 1], after.scopes[place + 1].traits
        if gone := [what for what in following.after if what not in known]:
            kept = {what: instead for what, instead in following.after.items() if what not in gone}
            after = with_stage(after, place + 1, following.changed(after=kept))
            remark = "The next stage has lost the branches for the old results."
    edit = _with_conditions(
        after, lambda each: each if fits(each, after) or not fits(each, before) else None, place + 1
    )
    return QuestionEdit(edit.question, f"{remark} {edit.remark}".strip())


def within_reach(before: DraftQuestion, after: DraftQuestion) -> QuestionEdit:
    """A stage may have fewer draws. Two heads from one coin become one, and a total of 7 from one die becomes 6."""

    def highest(each: Condition, question: DraftQuestion) -> int:
        scope = question.scopes[each.stage]
        if each.test == "total" and all(source.kind == "dice" for source in scope.sources):
            return scope.most * max(source.sides for source in scope.sources)
        return scope.most if each.test == "count" else 0

    def lowered(each: Condition) -> Condition:
        needs_it = each.how in ("exactly", "at least") and fits(each, after)
        if needs_it and highest(each, after) < each.number <= highest(each, before):
            return each.changed(number=highest(each, after))
        return each

    question = _with_conditions(after, lowered).question
    if after.ask in SUMMARIES and not after.repeat:  # Its event only names a number to measure.
        question = question.changed(event=after.event)
    return QuestionEdit(question, LOWERED if question.to_code() != after.to_code() else "")


def renamed(question: DraftQuestion, place: int, names: Mapping[str, str]) -> QuestionEdit:
    """Some of a stage's results have new names. Whatever named them follows, unless the old name is still there."""

    def name(what: str, stage: int) -> str:
        return what if what in question.scopes[stage].traits else names.get(what, what)

    def follow(each: Condition) -> Condition:
        is_about_it = each.is_about_a_trait and each.stage in (0, place + 1)
        return each.changed(what=name(each.what, each.stage)) if is_about_it else each

    followed = _with_conditions(question, follow).question
    for following in question.stages[place + 1 : place + 2]:
        after = {name(what, place + 1): instead for what, instead in following.after.items()}
        followed = with_stage(followed, place + 1, following.changed(after=after))
    return QuestionEdit(followed)


def with_result_renamed(stage: DrawStage, names: Mapping[str, str]) -> DrawStage:
    """A result of given chances has one name in all of a stage's branches."""

    def follow(draw: AnyDraw) -> AnyDraw:
        chances = draw.source.chances
        if not chances or not set(names.values()).isdisjoint(chances):
            return draw
        return draw.changed(source=draw.source.changed(chances={names.get(old, old): chances[old] for old in chances}))

    return follow(stage).changed(
        after={what: each if each == "stop" else follow(each) for what, each in stage.after.items()}
    )


def add_prizes(question: DraftQuestion) -> DraftQuestion:
    """The event becomes the first prize, and the question is what the game is worth. A repeat keeps its event."""
    payout = Payout(prizes=[Prize(when=question.event, amount="10" if question.ask not in SUMMARIES else "1")])
    if question.repeat:
        return question.changed(payout=payout)
    if question.ask in SUMMARIES:  # Its event is only a number to measure, so the prize is paid for each one of that.
        prize = Prize(when=[question.event[0].changed(how="at least", number=1, negated=False)], amount="1", each=True)
        return question.changed(payout=Payout(prizes=[prize]), event=[Condition(test="payout")])
    return question.changed(
        payout=payout, event=[Condition(test="payout", how="more than", number=0)], ask="mean", tries=1
    )


def remove_prizes(question: DraftQuestion) -> QuestionEdit:
    return _with_conditions(question.changed(payout=None), lambda each: None if each.test == "payout" else each)


def with_one_number(question: DraftQuestion) -> QuestionEdit:
    """An expected value, a spread or a distribution is of one number, which the event's first part names."""
    event = question.event
    if question.repeat or question.ask not in SUMMARIES:
        return QuestionEdit(question)
    first = next((each for each in event if each.is_about_a_number), event[0])
    scope = question.scopes[min(first.stage, len(question.stages))]
    if first.is_about_a_number:
        number = first if fits(first, question) else Condition(test=first.test, what=first.what, stage=first.stage)
    elif scope.is_numbered and first.is_about_likeness:
        number = Condition(test="total", stage=first.stage)
    else:
        what = first.what if first.is_about_a_trait else next(iter(things_in(scope)), "")
        number = Condition(what=what, stage=first.stage)
    lost = len(event) > 1 or not first.is_about_a_number
    remark = f"Only one number has its own {SUMMARIES[question.ask]}. Check which it is, or press Undo." if lost else ""
    return QuestionEdit(question.changed(event=[number]), remark)


def new_condition(question: DraftQuestion, part: Literal["event", "given"]) -> DraftQuestion:
    """It is about something that the question has yet to name, and leaves doubt if it can."""
    added = starters(question, "or" if part == "event" and len(question.stages) == 1 else "and")
    choices, possible = [question.changed(**{part: [*getattr(question, part), each]}) for each in added], []
    for choice in choices:
        with suppress(StationError):
            if Solution(choice.changed(repeat=None, ask="chance").finished()).chance not in (0, 1):
                return choice
            possible.append(choice)
    return (possible or choices)[0]


def starters(question: DraftQuestion, joiner: Literal["and", "or"] = "and", stage: int = 0) -> list[Condition]:
    """Conditions to offer, the freshest first. Unless a `stage` is given, they are about one that is not yet named."""
    conditions = [*question.conditions, *(question.payout.conditions if question.payout else ())]
    numbers = range(1, len(question.stages) + 1)
    stage = 0 if len(numbers) == 1 else stage or min(numbers, key=[each.stage for each in conditions].count)
    scope, named = question.scopes[stage], {each.what for each in conditions if each.stage == stage}
    there = things_in(scope) or [question.event[0].what]
    whats = [*islice(sorted(there, key=named.__contains__), MOST_TRIED), there[-1]]
    added = [Condition(how="at least", what=what, stage=stage, joiner=joiner) for what in whats]
    return [*added, added[0].changed(negated=True)]  # If the first cannot happen, this can.


def _with_conditions(
    question: DraftQuestion, change: Callable[[Condition], Condition | None], stage: int = 0
) -> QuestionEdit:
    """Each condition is changed, or taken out. If that leaves no event, there is a new one about the `stage`."""
    taken_out = []

    def changed(conditions: list[Condition]) -> list[Condition]:
        each = [change(condition) for condition in conditions]
        taken_out.append(None in each)
        return [condition for condition in each if condition]

    event, given, payout = changed(question.event), changed(question.given), question.payout
    if payout:
        prizes = [prize.changed(when=when) for prize in payout.prizes if (when := changed(prize.when))]
        payout = payout.changed(prizes=prizes) if prizes else None
    if question.payout and not payout:
        event, given = ([each for each in part if each.test != "payout"] for part in (event, given))
    bare = question.changed(event=event or [Condition(test="same")], given=given, payout=payout)
    if not event:
        by_number = question.ask in SUMMARIES and bare.scopes[0].is_numbered and not question.repeat
        bare = bare.changed(event=[Condition(test="total")] if by_number else starters(bare, stage=stage)[:1])
    return QuestionEdit(bare, TAKEN_OUT if any(taken_out) else "")
