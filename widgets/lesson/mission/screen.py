"""A mission's screen as HTML: its levels, the story, the goal on the line, and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from html import escape
from random import Random

from station.course.mission_progress import MOST_STARS, Attempt
from station.course.missions import Choose, Level, Mission
from station.course.missions.levels import Verdict
from station.drawing.form import button
from station.words import how_many
from widgets.lesson.mission.boards import board

PLAYS = 20
FOCUS = ' tabindex="-1"'


def screen(
    mission: Mission,
    attempts: Sequence[Attempt],
    place: int,
    verdict: Verdict | None,
    explained: Callable[[str], str],
    *,
    just_launched: bool,
) -> str:
    """The keyboard may be brought to the outcome of a launch, and otherwise to the level's title."""
    attempt, level = attempts[place], attempts[place].level
    story = explained(f"<p>{escape(level.story)}</p>")
    goal = explained(f"Goal: the chance of {escape(level.event)} is <b>{level.zone.words}</b>.")
    launch = button(f"{level.name} launch", "Launch", look="mod-primary")
    stake = f"Won with {_stars(attempt.stars)}" if attempt.stars else f"Win now for {_stars(attempt.at_stake)}"
    shown = _own_chances(attempt, verdict)
    if verdict:
        news = _outcome(attempt, verdict, explained, _onward(attempts, place))
    elif just_launched:
        news = f'<p class="sl-note sl-warn">{level.lacks(attempt.solution)}</p>'
    else:  # The hint stays while the student tries again.
        news = f'<p class="sl-note">{explained(escape(level.hint))}</p>' if attempt.wants_hint else ""
    on_title, on_news = ("", FOCUS) if just_launched else (FOCUS, "")
    return (
        f'<div class="sl-mission-top"><h3>{escape(mission.title)}</h3>{_levels(attempts, place)}</div>'
        f'<div class="sl-brief"><h4{on_title}>Level {place + 1}: {escape(level.title)}</h4>{story}'
        f'<p class="sl-mission-goal">{goal}</p></div>'
        f'<div class="sl-play" data-key="{level.name}">{board(level, attempt.solution, verdict, mission.signs)}</div>'
        f'<div class="sl-aim">{_line(level, shown)}</div><div class="sl-launching">{launch}<p>{stake}</p></div>'
        f'<div class="sl-mission-news" role="status"{on_news}>{news}</div>'
    )


def _own_chances(attempt: Attempt, verdict: Verdict | None) -> dict[str, Fraction]:
    """Of the verdict's chances, those of what the student picked or made."""
    picked = attempt.level.picked(attempt.solution) if isinstance(attempt.level, Choose) else [""]
    return {name: chance for name, chance in verdict.chances.items() if name in picked} if verdict else {}


def _onward(attempts: Sequence[Attempt], place: int) -> str:
    for at in (*range(place + 1, len(attempts)), *range(place)):
        if not attempts[at].stars:
            return button(f"{attempts[place].level.name} open {at}", "Next level", look="sl-onward")
    stars = f"{sum(each.stars for each in attempts)} of {MOST_STARS * len(attempts)} stars"
    return f'<span class="sl-complete"><b>Mission complete!</b> {stars}</span>'


def _levels(attempts: Sequence[Attempt], place: int) -> str:
    name, tabs = attempts[place].level.name, []
    for at, each in enumerate(attempts):
        current = ' aria-current="step"' if at == place else ""
        about = f'data-action="{name} open {at}" aria-label="Level {at + 1}, {how_many(each.stars, "star")}"'
        tabs.append(f"<button {about}{current}>{at + 1}{_stars(each.stars)}</button>")
    return f'<div role="group" aria-label="Levels">{"".join(tabs)}</div>'


def _stars(count: int) -> str:
    drawn = f"<b>{'★' * count}</b>{'☆' * (MOST_STARS - count)}"
    return f'<span class="sl-stars" role="img" aria-label="{how_many(count, "star")}" translate="no">{drawn}</span>'


def _line(level: Level, chances: Mapping[str, Fraction]) -> str:
    """The goal's zone, and a mark for each chance."""
    low, high = level.zone.ends
    marks = "".join(
        f'<b style="left:{float(chance):.1%}">{name or level.zone.written(chance)}</b>'
        for name, chance in chances.items()
    )
    zone = f'<u style="left:{float(low):.1%};width:{float(high - low):.1%}"></u>'
    return (
        '<div class="sl-landmarks"><span>impossible</span><span>even</span><span>certain</span></div>'
        f'<div class="sl-mission-line" aria-hidden="true" translate="no">{zone}{marks}</div>'
    )


def _outcome(attempt: Attempt, verdict: Verdict, explained: Callable[[str], str], onward: str) -> str:
    level = attempt.level
    letter, chance = next(iter(_own_chances(attempt, verdict).items()))
    found = f"{f'For {letter}, the' if letter else 'The'} chance is <b>{level.zone.written(chance)}</b>."
    if verdict.won:
        head = f'<div class="sl-victory"><p>Level won! {_stars(attempt.stars)}</p>{onward}</div>'
        words = f"{head}<p>{found} {explained(escape(level.moral))}</p>"
    else:
        words = f"<p><b>{escape(verdict.fault)}</b> {found}</p><p>{explained(escape(level.hint))}</p>"
    plays = _plays(chance, f"{level.name} {attempt.solution}")
    return f'<div class="sl-note sl-{"good" if verdict.won else "warn"}">{words}</div>{plays}'


def _plays(chance: Fraction, seed: str) -> str:
    """The chance happening. It has no say in the verdict."""
    rng = Random(seed)
    hits = [rng.random() < chance for _ in range(PLAYS)]
    marks = "".join(
        f'<i class="{"sl-happened" if hit else ""}" style="animation-delay:{at * 40}ms">{"✓" if hit else ""}</i>'
        for at, hit in enumerate(hits)
    )
    luck = "That is just luck. The exact chance decides." if 0 < chance < 1 else "Luck has no say here."
    return (
        f'<div class="sl-plays" data-key="{seed}"><span aria-hidden="true">{marks}</span>'
        f'<p class="sl-muted">It happened in {sum(hits)} of {PLAYS} plays. {luck}</p></div>'
    )
