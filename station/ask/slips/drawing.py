"""Mistakes about what is done: what goes back, what depends on what, and what is equally likely."""

from collections import Counter
from fractions import Fraction
from math import perm

from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import FEW_DRAWS, Reworking
from station.ask.sources import DrawSource
from station.ask.stages import Draw, DrawStage
from station.words import listing

PUT_BACK = "That puts each one back before the next is taken. Here they stay out, so the chances change each time."
KEPT_OUT = "That keeps each one out once it is taken. Here they go back, so the chances are the same each time."
FEW_VALUES = 20


def drawing_slips(work: Reworking) -> Guesses:
    yield from _putting_back(work)
    for place, stage in enumerate(work.question.stages):
        if stage.receives:
            why = "That leaves out what was moved. It changes what is in the next bag, and how many."
            yield "not_dependent", work.answer_if_stage(place, receives=False), why
        elif len(stage.branches) > 1 and not work.question.given:
            yield from _depending(work, place, stage)
    if work.is_plain:
        yield from _equally_likely(work)


def evened(source: DrawSource) -> DrawSource | None:
    """The source with each of its results as likely as any other. None if they are so already."""
    there = {item: count for item, count in source.counts.items() if count}
    if source.diagram or len(set(there.values())) == 1:
        return None
    return DrawSource(kind="chances", chances={item: "x" if item in there else "0" for item in source.counts})


def as_equally_likely(source: DrawSource) -> str:
    names = [item for item, count in source.counts.items() if count]
    return f"That takes {listing(names) if len(names) <= 4 else 'all the kinds'} as equally likely. They are not."


def _putting_back(work: Reworking) -> Guesses:
    question, repeat = work.question, work.question.repeat
    if repeat and repeat.until and work.draws == 1 and question.stages[0].source.can_keep_out:
        value = work.answer_if(repeat=repeat.changed(keep_out=not repeat.keep_out))
        yield ("put_back", value, PUT_BACK) if repeat.keep_out else ("kept_out", value, KEPT_OUT)
    draws = [draw for stage in question.stages for draw in stage.branches]
    replaced = {draw.replacement for draw in draws if draw.draws > 1 and draw.source.can_keep_out}
    if True in replaced:
        yield "kept_out", work.answer_if(stages=[_replacing(stage, False) for stage in question.stages]), KEPT_OUT
    if False in replaced:
        put_back = work.solve(stages=[_replacing(stage, True) for stage in question.stages])
        yield "put_back", put_back.answer if put_back else None, PUT_BACK
        if put_back and work.is_plain and len(question.stages) == 1 and work.draws <= FEW_DRAWS:
            yield from _half_lowered(work, put_back.chance or Fraction(0))


def _replacing(stage: DrawStage, replacement: bool) -> DrawStage:
    after = {
        what: instead.changed(replacement=replacement) if isinstance(instead, Draw) else instead
        for what, instead in stage.after.items()
    }
    return stage.changed(replacement=replacement, after=after)


def _half_lowered(work: Reworking, chance_put_back: Fraction) -> Guesses:
    """The tops of one way of drawing, over the bottoms of the other. "At least one" is found from "none"."""
    size, draws, chance = (
        work.question.stages[0].source.size,
        work.once.first.draws,
        work.solution.chance or Fraction(0),
    )
    lowered = Fraction(perm(size, draws), size**draws)
    top, bottom = chance * lowered, chance_put_back / lowered
    if work.wants_at_least_one:
        top, bottom = 1 - (1 - chance) * lowered, 1 - (1 - chance_put_back) / lowered
    why = "The {} of your fractions go down, but the {} do not. Each one that is taken leaves fewer {} too."
    yield "top_only", work.scaled(top), why.format("tops", "bottoms", "in all")
    yield "bottom_only", work.scaled(bottom), why.format("bottoms", "tops", "of its own kind")


def _depending(work: Reworking, place: int, stage: DrawStage) -> Guesses:
    question, sources = work.question, [draw.source for draw in stage.branches]
    before, own = question.scopes[place].label, question.scopes[place + 1].label
    if all(source.kind == "bag" for source in sources):
        items = Counter[str]()
        for source in sources:
            items.update(source.items)
        why = "That tips the bags together. Only one of them is used, so give each its own branch of a tree."
        yield "pooled", work.answer_if_stage(place, source=stage.source.changed(items=items), after={}), why
    why = f"That uses the same chances for {own} whatever came before. They depend on {before}."
    earlier = question.stages[place - 1].source
    if set(earlier.outcomes) == set(stage.source.outcomes):
        yield "not_dependent", work.answer_if_stage(place, source=earlier, after={}), why
    if place > 1 or len(sources) > 3 or any(each.stage != 2 for each in question.event):
        return
    alone = [work.answer_if_stage(place, **draw.fields | {"after": {}}) for draw in stage.branches]
    for value in alone:
        yield "not_dependent", value, why
    if work.is_plain and None not in alone and "stop" not in stage.after.values():
        added = sum(filter(None, alone), Fraction(0))
        why = f"That adds the chances for {own} as they stand. First multiply each by the chance of getting there."
        yield "no_weights", added, why
        why = f"That takes the branches as equally likely. Use {before} to find the chance of each."
        yield "equally_likely", added / len(alone), why


def _equally_likely(work: Reworking) -> Guesses:
    """The things that are drawn, or the values of a number that is made from them."""
    question, first = work.question, work.question.stages[0]
    even = evened(first.source) if len(question.stages) == 1 and first.draws <= 2 * FEW_DRAWS else None
    values = work.solution.distribution if work.draws > 1 and question.measured else {}
    is_count = question.event[0].test == "count"
    if 2 < len(values) <= FEW_VALUES and not (is_count and (even or len(question.stages) > 1)):
        passing = {judged.pile for judged in work.solution.tally if judged.happens}
        why = f"That takes each possible {'count' if is_count else 'value'} as equally likely."
        yield (
            "equally_likely",
            work.scaled(Fraction(len(passing), len(values))),
            f"{why} Some are likelier than others.",
        )
    elif even and (first.put_back or first.draws <= 2):
        yield "equally_likely", work.answer_if_stage(0, source=even), as_equally_likely(first.source)
