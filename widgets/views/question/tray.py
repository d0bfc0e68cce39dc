"""The last few trials of a question, beside what they were drawn from."""

from collections.abc import Iterator
from itertools import islice

from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.stages import Hands, draw_after
from station.ask.trying import QuestionTrials, TrialRun
from widgets.views.question.headline import rounded
from widgets.views.question.tokens import source_picture, token

FEW_TOKENS, MOST_TOKENS, MOST_SOURCES = 6, 24, 2


def tray(trials: QuestionTrials, new: int) -> str:
    """`new` is how many trials have been run since it was last drawn."""
    question = trials.question
    lines = "".join(_line(question, trial, 0 < new < 10 and not age) for age, trial in enumerate(trials.recent))
    sources = [stage.source for stage in question.stages if stage.source.size][:MOST_SOURCES]
    pictures = f'<div class="sl-sources">{"".join(source_picture(each, new > 0) for each in sources)}</div>'
    done = trials.tally.total()
    return f'<div class="sl-scene" data-trials="{done}">{pictures}<div class="sl-tray">{lines}</div></div>'


def _line(question: ChanceQuestion, trial: TrialRun, drops: bool) -> str:
    judged, measured, repeat = trial.judged, question.measured, question.repeat
    kind, word = ("sl-hit", "✓ yes") if judged.happens else ("", "no")
    drawn = sum(map(len, trial.goes[0][0]))
    if not judged.counts:
        kind, word = "sl-out", "skip"
    elif question.ask in SUMMARIES:
        kind, word = "sl-valued", rounded(judged.pile)
    elif repeat or (measured and (measured.test != "count" or drawn > FEW_TOKENS)):
        word += f" <small>({rounded(judged.pile)})</small>"
    if not repeat:
        tokens = "".join(islice(_tokens(question, trial.goes[0][0], drops), MOST_TOKENS))
    else:  # A wait shows how it ends, and a set number of goes how it begins.
        goes = (
            trial.goes[-max(1, (FEW_TOKENS - 1) // drawn) :] if repeat.until else trial.goes[: -(-MOST_TOKENS // drawn)]
        )
        tokens = "…" if repeat.until and len(goes) < len(trial.goes) else ""
        for hands, happens in goes:
            inside = "".join(islice(_tokens(question, hands, False), MOST_TOKENS))
            tokens += f'<span class="sl-one-go{" sl-happens" if happens else ""}">{inside}</span>'
    return f'<div class="sl-hand {kind}"><b>{word}</b><div>{tokens}</div></div>'


def _tokens(question: ChanceQuestion, hands: Hands, drops: bool) -> Iterator[str]:
    drawn = 0
    for place, hand in enumerate(hands):
        if draw := draw_after(question.scopes, hands[:place]):
            yield from (token(item, draw.source, order if drops else None) for order, item in enumerate(hand, drawn))
            drawn += len(hand)
