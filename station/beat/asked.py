"""A question from Ask as a situation: its exact chance, its count, and one real trial told a step at a time."""

import re
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials, TrialRun, hits_among
from station.ask.working.drawn import drawn_grid, drawn_tree, drawn_venn
from station.ask.working.offered import ways_counted, workings
from station.ask.working.parts import WorkedGrid, WorkedStep, WorkedTree, WorkedVenn, Working
from station.beat.asked_pictures import Slot, TrialPicture
from station.core.situation import DrawFrame, PlayedOut, Situation
from station.errors import StationError
from station.words import how_many, listing

MOST_SHOWN = 120  # Things drawn in one trial, on average.
MOST_WORK = 50_000  # Things drawn, on average, to find a trial that fits what is given.
MOST_STEPS, MOST_PATHS, MOST_SQUARES, LONGEST_LINE = 8, 8, 64, 80


def asked_situation(question: ChanceQuestion, text: str = "") -> Situation:
    """The `text` is a story that ends in its question. With none, the question's own sentence is used."""
    if question.ask != "chance":
        raise StationError("A round needs a question that asks for a chance.")
    solution = Solution(question)
    if solution.chance is None:
        raise StationError("It is too large to count exactly.")
    _check_length(solution)
    story, asking = _split(text) if text else (question.action, question.asking)
    working, picture = next(workings(solution)), TrialPicture(question)
    return Situation(
        story=story,
        question=asking,
        picture=picture.svg(_slots(question, None), ()),
        chance=solution.chance,
        counted=_count(solution, working),
        draw=partial(_play, question, picture),
        count_picture=_count_picture(working),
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


def _count(solution: Solution, working: Working) -> list[str]:
    """The working if it is short. Otherwise the ways are counted, or failing that, it is how the working ends."""
    steps = [line for line in working.lines if isinstance(line, WorkedStep)]
    sums = [str(step) for step in steps if step.sum] or [str(steps[-1])]
    if solution.question.repeat:
        start = max(at for at, step in enumerate(steps) if step.says.startswith("now "))
        once = "On the first try" if solution.question.repeat.keep_out else "In one go"
        return [
            f"{once}, the chance is {solution.chance_once}.",
            *[str(each) for each in steps[start:] if each.sum][-2:],
        ]
    is_plain = len(sums) <= 3 and all(len(line) <= LONGEST_LINE and "C(" not in line for line in sums)
    if not is_plain and (counted := ways_counted(solution)):
        fitting = " that fit what is known" if solution.question.given else ""
        return [f"There are {counted[1]:,} equally likely ways{fitting}.", f"It happens in {counted[0]:,} of them."]
    return sums if len(sums) <= 3 else sums[-1:] if sums[-1].startswith("Add") else sums[-2:]


def _count_picture(working: Working) -> str:
    for line in working.lines:
        if isinstance(line, WorkedGrid) and sum(map(len, line.rows)) <= MOST_SQUARES:
            table = drawn_grid(line)
            return table.scene(44 * len(table.rows[0])).to_svg(line.caption)
        if isinstance(line, WorkedTree) and len(line.paths) <= MOST_PATHS:
            return drawn_tree(line, 520, 44 + 40 * len(line.paths)).to_svg(f"A tree of {len(line.paths)} paths.")
        if isinstance(line, WorkedVenn):
            scene, words = drawn_venn(line)
            return scene.to_svg(words)
    return ""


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
            frames.append(DrawFrame(picture.svg(slots, order), _ending(question, run, new)))
        elif new:
            so_far = how_many(end // width, "time") if step > 1 else how_many(end, "draw")
            words = listing(new) if len(new) <= 2 and step == 1 else f"{so_far} so far"
            frames.append(DrawFrame(picture.svg(slots, order[:end]), f"{_opening(words)}…"))
    return PlayedOut(frames, run.judged.happens)


def _cuts(count: int) -> list[int]:
    """How many have been shown at each step. The last comes alone."""
    steps = min(count, MOST_STEPS) - 1
    return [0, *((count - 1) * step // steps for step in range(1, steps + 1)), count]


def _ending(question: ChanceQuestion, run: TrialRun, last: list[str]) -> str:
    counted = question.measured and question.measured.test == "count"
    if question.repeat or (question.subject and question.scopes[0].most > (2 if counted else 1)):
        return f"{_opening(question.subject)} is {float(run.judged.pile):,.10g}."
    return f"{_opening(listing(last))}!" if last else "It stops there."


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]
