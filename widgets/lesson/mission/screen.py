"""A mission's screen as HTML: its levels, the story, the goal on the line, and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from html import escape
from random import Random

from station.course.missions import Choose, Level, Mission
from station.course.missions.levels import Verdict
from station.course.missions.progress import MOST_STARS, Attempt, stars_after
from station.drawing.form import button
from station.words import how_many
from widgets.lesson.mission.boards import board, chance_words

PLAYS = 20


def screen(
    mission: Mission,
    attempts: Sequence[Attempt],
    place: int,
    verdict: Verdict | None,
    lacking: str,
    explained: Callable[[str], str],
) -> str:
    """`lacking` says why the last launch was refused, if it was."""
    attempt, level = attempts[place], attempts[place].level
    story = explained(f"<p>{escape(level.story)}</p>")
    goal = explained(f"Goal: the chance of {escape(level.event)} is <b>{level.zone.words}</b>.")
    ahead = [at for at in (*range(place + 1, len(attempts)), *range(place)) if not attempts[at].stars]
    buttons = button(f"{level.name} launch", "Launch", look="mod-primary sl-launch")
    if attempt.stars and ahead:
        buttons += button(f"{level.name} open {ahead[0]}", "Next level", look="sl-onward")
    elif attempt.stars:
        stars = f"{sum(each.stars for each in attempts)} of {MOST_STARS * len(attempts)} stars"
        buttons += f'<p class="sl-complete"><b>Mission complete!</b> {stars}</p>'
    else:
        buttons += f"<p>Win now for {_stars(stars_after(len(attempt.misses)))}</p>"
    news = f'<p class="sl-note sl-warn">{lacking}</p>' if lacking else _outcome(attempt, verdict, explained)
    return (
        f'<div class="sl-mission-top"><h3>{escape(mission.title)}</h3>{_levels(attempts, place)}</div>'
        f'<div class="sl-brief"><h4 tabindex="-1">Level {place + 1}: {escape(level.title)}</h4>{story}</div>'
        f'<div class="sl-goal"><p>{goal}</p>{_line(level, verdict.chances if verdict else {})}</div>'
        f'<div class="sl-play" data-key="{level.name}">{board(level, attempt.solution, verdict, mission.signs)}</div>'
        f'<div class="sl-go">{buttons}</div><div class="sl-outcome" role="status">{news}</div>'
    )


def _levels(attempts: Sequence[Attempt], place: int) -> str:
    name, tabs = attempts[place].level.name, []
    for at, each in enumerate(attempts):
        current = ' aria-current="step"' if at == place else ""
        about = f'data-action="{name} open {at}" aria-label="Level {at + 1}, {how_many(each.stars, "star")}"'
        tabs.append(
            f'<button {about}{current}>{at + 1}{_stars(each.stars)}</button>'
        )
    return f'<div role="group" aria-label="Levels">{"".join(tabs)}</div>'


def _stars(count: int) -> str:
    drawn = f"<b>{'★' * count}</b>{'☆' * (MOST_STARS - count)}"
    return f'<span class="sl-stars" role="img" aria-label="{how_many(count, "star")}" translate="no">{drawn}</span>'


def _line(level: Level, chances: Mapping[str, Fraction]) -> str:
    """The zone, and a mark for each chance that has been shown. Choices with one chance share a mark."""
    low, high = level.zone.ends
    marks = "".join(
        f'<b style="left:{float(chance):.1%}">{"".join(name for name in chances if chances[name] == chance) or "▲"}</b>'
        for chance in dict.fromkeys(chances.values())
    )
    zone = f'<u style="left:{float(low):.1%};width:{float(high - low):.1%}"></u>'
    return (
        f'<div class="sl-goal-line" aria-hidden="true" translate="no">{zone}{marks}</div>'
        '<div class="sl-landmarks"><span>impossible</span><span>even</span><span>certain</span></div>'
    )


def _outcome(attempt: Attempt, verdict: Verdict | None, explained: Callable[[str], str]) -> str:
    """The hint stays while the student tries again."""
    level = attempt.level
    hint = f"<p>{explained(escape(level.hint))}</p>" if level.hint else ""
    if not verdict:
        return f'<div class="sl-note">{hint}</div>' if attempt.misses and hint and not attempt.stars else ""
    picked = level.picked(attempt.solution) if isinstance(level, Choose) else [""]
    letter = next(name for name in verdict.chances if name in picked)
    chance = verdict.chances[letter]
    found = f"{f'For {letter}, the' if letter else 'The'} chance is <b>{chance_words(chance)}</b>."
    if verdict.won:
        moral = explained(escape(level.moral))
        words = f'<p class="sl-won">Level won! {_stars(attempt.stars)}</p><p>{found} {moral}</p>'
    else:
        words = f"<p><b>{escape(verdict.fault)}</b> {found}</p>{hint}"
    plays = _plays(chance, f"{level.name} {attempt.solution}")
    return f'<div class="sl-note sl-{"good" if verdict.won else "warn"}">{words}</div>{plays}'


def _plays(chance: Fraction, seed: str) -> str:
    """The chance happening. It has no say in the verdict."""
    rng = Random(seed)
    hits = [rng.random() < chance for _ in range(PLAYS)]
    marks = "".join(
        f'<i class="{"sl-hit" if hit else ""}" style="animation-delay:{at * 40}ms">{"✓" if hit else ""}</i>'
        for at, hit in enumerate(hits)
    )
    return (
        f'<div class="sl-plays" aria-hidden="true" data-key="{seed}">{marks}</div><p class="sl-muted">It happened in '
        f"{sum(hits)} of {PLAYS} plays. That part is luck. Only the exact chance wins.</p>"
    )
