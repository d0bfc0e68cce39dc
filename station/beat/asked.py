"""A question from Ask as a situation: its exact chance, its count, and one real trial told a step at a time."""

import re
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials, TrialRun, hits_among
from station.ask.working.offered import ways_counted, workings
from station.ask.working.parts import WorkedGrid, WorkedStep, Working
from station.beat.asked_pictures import Slot, TrialPicture, ways_picture
from station.core.situation import DrawFrame, PlayedOut, Situation
from station.errors import StationError
from station.words import how_many, listing

MOST_SHOWN = 120  # Things drawn in one trial, on average.
MOST_WORK = 50_000  # Things drawn, on average, to find a trial that fits what is given.
MOST_STEPS, MOST_SQUARES, MOST_LINES, MOST_NAMED = 8, 36, 8, 4


def asked_situation(question: ChanceQuestion, text: str = "") -> Situation:
    """The `text` is a story that ends in its question. With none, the question's own sentence is used."""
    if question.ask != "chance":
        raise StationError("A round needs a question that asks for a chance.")
    solution = Solution(question)
    if solution.chance is None:
        raise StationError("It is too large to count exactly.")
    _check_length(solution)
    story, asking = _split(text) if text else (question.action, question.asking)
    offered = sorted(workings(solution), key=lambda working: not _grid_in(working))
    grid, picture = _grid_in(offered[0]), TrialPicture(question)
    return Situation(
        story=story,
        question=asking,
        picture=picture.svg(_slots(question, None), ()),
        chance=solution.chance,
        counted=_count(solution, offered),
        draw=partial(_play, question, picture),
        count_picture=ways_picture(grid) if grid and not question.repeat else "",
    )


def _split(text: str) -> tuple[str, str]:
    """Before the last sentence that asks something, and from there on."""
    sentences = re.split(r"(?<=[.!?])\s+", text.strip())
    last = max((at for at, each in enumerate(sentences) if "?" in each), default=len(sentences) - 1)
    return " ".join(sentences[:last]), " ".join(sentences[last:])


def _check_length(solution: Solution) -> None:
    repeat, once = solution.question.repeat, solution.chance_once
    goes = 1 if not repeat else 1 / once if repeat.until and once else repeat.times
    drawn = goes * solution.question.scopes[0].most
    if drawn > MOST_SHOWN:
        raise StationError(f"It takes over {MOST_SHOWN} draws, which are too many to play out.")
    if drawn / Fraction(hits_among(solution.tally)[1], solution.tally.total()) > MOST_WORK:
        raise StationError("What is given is too rare to play out.")


def _grid_in(working: Working) -> WorkedGrid | None:
    """One that can be read from the back of a room."""
    grids = (line for line in working.lines if isinstance(line, WorkedGrid))
    return next((grid for grid in grids if sum(map(len, grid.rows)) <= MOST_SQUARES), None)


def _count(solution: Solution, offered: list[Working]) -> list[str]:
    """The first working that fits on the screen. None is cut, as its later steps make no sense alone."""
    for working in offered:
        steps = [line for line in working.lines if isinstance(line, WorkedStep)]
        if repeat := solution.question.repeat:  # The working for one go gives way to its result.
            once = "on the first try" if repeat.keep_out else "in one go"
            after = max(at for at, step in enumerate(steps) if step.says.startswith("now ")) + 1
            steps[:after] = [WorkedStep(f"the chance {once} is", str(solution.chance_once))]
        lines = [str(step) for step in steps if not (step.drawn and working.name == "grid")]
        if len(lines) <= MOST_LINES and (working.name not in ("venn", "frequencies") or working is offered[0]):
            return lines
    lines = ["The working is too long for this screen. Ask shows all of it."]
    if counted := ways_counted(solution):
        fitting = " that fit what is known" if solution.question.given else ""
        lines.insert(0, f"It happens in {counted[0]:,} of the {counted[1]:,} equally likely ways{fitting}.")
    return lines


def _slots(question: ChanceQuestion, run: TrialRun | None) -> list[Slot]:
    """A place for every draw that there might be, so that their number tells nothing."""
    repeat = question.repeat
    goes = len(run.goes) if run else repeat.times if repeat and not repeat.until else 1
    slots = []
    for go in range(goes):
        hands, hit = run.goes[go] if run else (((),) * len(question.stages), False)
        for stage, hand in enumerate(hands):
            most = question.scopes[stage + 1].most
            slots += [Slot(go, stage + 1, item, hit) for item in (*hand, *[""] * (most - len(hand)))]
    return slots


def _play(question: ChanceQuestion, picture: TrialPicture, seed: int) -> PlayedOut:
    trials = QuestionTrials(question, Random(seed))
    while not (trials.recent and trials.recent[0].judged.counts):
        trials.run()
    run = trials.recent[0]
    slots, given = _slots(question, run), {each.stage for each in question.given}
    order = sorted(range(len(slots)), key=lambda at: slots[at].stage not in given)  # What is known comes first.
    width = len(slots) // len(run.goes)
    step = width if len(slots) > MOST_STEPS and len(run.goes) > 1 else 1
    cuts = [step * cut for cut in _cuts(len(slots) // step)]
    frames = [DrawFrame(picture.svg(slots, ()), "Here we go…")]
    for start, end in pairwise(cuts):
        new = [slots[at].item for at in order[start:end] if slots[at].item]
        if end == len(slots):
            frames.append(DrawFrame(picture.svg(slots, order), _ending(question, run)))
        elif new:
            so_far = how_many(end // width, "time") if step > 1 else how_many(end, "draw")
            words = listing(new) if len(new) <= 2 and step == 1 else f"{so_far} so far"
            frames.append(DrawFrame(picture.svg(slots, order[:end]), f"{_opening(words)}…"))
    return PlayedOut(frames, run.judged.happens)


def _cuts(count: int) -> list[int]:
    """How many have been shown at each step. The last comes alone."""
    steps = min(count, MOST_STEPS) - 1
    return [0, *((count - 1) * step // steps for step in range(1, steps + 1)), count]


def _ending(question: ChanceQuestion, run: TrialRun) -> str:
    """What the whole trial came to, and not just its last draw."""
    first, pile = question.event[0], float(run.judged.pile)
    if repeat := question.repeat:
        if repeat.until:
            return f"It took {pile:,.0f} {'try' if pile == 1 else 'tries'}."
        return f"It came up {how_many(int(pile), 'time')} in {repeat.times}."
    scope, hands = question.scopes[first.stage], run.goes[0][0]
    hand, drawn = scope.hand(hands), [item for each in hands for item in each]
    if question.measured and first.test != "count" and (len(hand) > 1 or first.test == "payout"):
        return f"{_opening(question.subject)} is {pile:,.10g}."
    if question.measured and first.test == "count" and len(hand) > 2:
        return f"{_opening(scope.traits[first.what].many)}: {pile:.0f} out of {len(hand)}."
    if first.is_about_likeness and len(question.event) == 1 and len(hand) > 2:
        sorts = Counter(scope.sort_of(item, first.what) for item in hand)
        if first.test == "same":
            return "They all match." if len(sorts) == 1 else "They do not all match."
        twice = [sort for sort, times in sorts.items() if times > 1]
        named = listing(twice if len(twice) <= MOST_NAMED else [*twice[: MOST_NAMED - 1], "others"])
        return f"{_opening(named)} came up more than once." if twice else "No two match."
    if len(drawn) > MOST_NAMED:
        return f"That is all {len(drawn)} draws."
    if question.given and len(hands) > 1 and len(hand) == 1 and scope.label:
        return f"{_opening(scope.label)} is {hand[0]}."
    return f"{_opening(', then '.join(drawn))}."


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]
