"""The ideas of a problem whose author has named none."""

from station.ask.conditions import Condition
from station.ask.question import ChanceQuestion
from station.ask.slips.reworking import is_at_least_one

# By how their stories begin. An `idea` in the files would make new versions of sets that classes already have.
_IN_READY_SETS = {
    "Suppose that you put the first sweet back before you take the second.": "replacement",
    "You toss three coins, and get $6 if all three are heads.": "expected",
    "The same test is used in a town where the illness is much rarer.": "conditional",
    "The circles of two events have nothing in their overlap,": "overlap",
    "You have rolled a fair die ten times with no six.": "and",
}


def ready_idea(story: str) -> str:
    """The idea of a typed or multiple-choice problem in one of the ready sets."""
    return next((idea for opening, idea in _IN_READY_SETS.items() if story.startswith(opening)), "")


def ideas_in(question: ChanceQuestion) -> tuple[str, ...]:
    """Worked out from what a question from Ask does and asks. The main one comes first."""
    given = bool(question.given_words)
    if question.ask not in ("chance", "how_many"):
        found = {"expected" if question.ask == "mean" else "spread": True, "conditional": given}
        found["repeats"] = question.repeat is not None
    elif given:
        found = {"conditional": True, "replacement": _is_about_replacement(question)}
    else:
        found = {"expected": question.ask == "how_many"} | _in_event(question)
    return tuple(idea for idea, is_there in found.items() if is_there)


def _in_event(question: ChanceQuestion) -> dict[str, bool]:
    event, repeat, scopes = question.event, question.repeat, question.scopes
    first, draws = event[0], scopes[0].most
    counted = len(event) == 1 and first.test == "count" and scopes[first.stage].most > 1
    some = is_at_least_one(repeat.test) and not repeat.until if repeat else counted and is_at_least_one(first)
    alike = counted and len(question.stages) == 1 and question.stages[0].put_back and draws > 3
    one_path = all(_is_one_path(each, scopes[each.stage].most) for each in event)
    either = any(each.joiner == "or" for each in event[1:])
    overlap = either or any(source.venn for source in scopes[0].sources)
    several = draws > 1 and not (repeat or alike)
    return {
        "overlap": overlap,
        "opposite": some or any(each.negated or each.what in ("neither", "none") for each in event),
        "repeats": bool(repeat or alike),
        "replacement": _is_about_replacement(question),
        "and": several and not either and (one_path or some),
        "outcomes": several and not (one_path or some),
        "share": draws == 1 and not (repeat or overlap),
    }


def _is_one_path(condition: Condition, draws: int) -> bool:
    """Does it say what each of its draws must be, so that their chances are just multiplied?"""
    if draws == 1 or condition.test == "nth":
        return True
    passing = [count for count in range(draws + 1) if condition.passes(count)] if condition.test == "count" else []
    return passing in ([0], [draws])


def _is_about_replacement(question: ChanceQuestion) -> bool:
    draws = [draw for stage in question.stages for draw in stage.branches]
    if any(draw.draws > 1 and draw.source.can_keep_out for draw in draws):
        return True
    return bool(question.repeat and question.repeat.keep_out) or any(stage.receives for stage in question.stages)
