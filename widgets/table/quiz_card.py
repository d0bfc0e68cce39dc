"""A quiz's marks as HTML: the last guess beside the exact chance, and at the end how well calibrated they all were."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from station.core.calibration import FEWEST, bands, miss, verdict
from station.core.quiz import QuizGuess
from station.drawing import palette
from station.drawing.scene import Disc, Label, Point, Polygon, Polyline, Scene, box
from station.words import how_many, percent, whole_percent
from widgets.frame import markup
from widgets.games.counts import COUNTABLE, ways_html

SIDE, LEFT, TOP = 160, 46, 22  # The square of the picture.


def last_guess_html(guesses: Sequence[QuizGuess]) -> str:
    guess = guesses[-1]
    exact = ways_html(guess.ways, guess.total, fraction=1 < guess.total <= COUNTABLE)
    return (
        f'<div class="sl-card" role="status"><p>Guess {len(guesses)}: {escape(guess.event)}. '
        f"<b>It {'came' if guess.happened else 'did not come'} true.</b></p>"
        f'<div class="sl-marked"><span>You said</span><span class="sl-chance"><b>{guess.percent}%</b> '
        f"{markup.bar(guess.said)}</span><span>Exact chance</span>{exact}</div></div>"
    )


def report_html(guesses: Sequence[QuizGuess]) -> str:
    rows = [
        [
            f"{band.percents[0]}–{band.percents[-1]}%",
            whole_percent(band.said),
            whole_percent(band.exact),
            f"{band.happened} of {band.guesses}",
        ]
        for band in bands(guesses)
    ]
    each = [
        [escape(guess.event), f"{guess.percent}%", percent(guess.exact), "yes" if guess.happened else "no"]
        for guess in guesses
    ]
    too_few = f"A verdict needs {FEWEST}. " if len(guesses) < FEWEST else ""
    return (
        f'<div class="sl-card" role="status"><h3>{verdict(guesses)}</h3><div class="sl-report-pair">{_picture(guesses)}'
        f"<div>{markup.table(['Guesses of', 'You said', 'Exact', 'Came true'], rows)}"
        f"<p>On average a guess missed by <b>{how_many(round(100 * miss(guesses)), 'point')}</b>. "
        f"{too_few}“Play again” adds to these guesses.</p>"
        '<p class="sl-muted">Calibrated means that about 70% of the things you give 70% come true. '
        "Your dots then lie near the line.</p></div></div>"
        f"<details><summary>Every guess ({len(guesses)})</summary>"
        f"{markup.table(['The chance that…', 'You said', 'Exact', 'True?'], each)}</details></div>"
    )


def _picture(guesses: Sequence[QuizGuess]) -> str:
    def at(said: Fraction | float, exact: Fraction | float) -> Point:
        return LEFT + SIDE * float(said), TOP + SIDE * (1 - float(exact))

    scene = Scene(LEFT + SIDE + 22, TOP + SIDE + 56)
    scene.add(Polygon(box(*at(0.5, 0.5), SIDE, SIDE), palette.PAPER, palette.LINE))
    scene.add(Polyline([at(0, 0), at(1, 1)], palette.MUTED, 1.5, "5 4"))
    for share in (0, 0.5, 1):
        scene.add(Label(at(share, 0)[0], TOP + SIDE + 13, f"{share:.0%}", 12, palette.MUTED))
        scene.add(Label(LEFT - 8, at(0, share)[1], f"{share:.0%}", 12, palette.MUTED, "end"))
    scene.add(Label(4, 7, "Exact chance", 13, palette.INK, "start", True))
    scene.add(Label(LEFT + SIDE / 2, TOP + SIDE + 29, "You said", 13, palette.INK, bold=True))
    for guess in guesses:
        scene.add(_dot(at(guess.said, guess.exact), guess.happened))
    for x, happened, words in ((LEFT, True, "came true"), (LEFT + 98, False, "did not")):
        scene.add(
            _dot((x, TOP + SIDE + 47), happened), Label(x + 10, TOP + SIDE + 47, words, 13, palette.MUTED, "start")
        )
    return scene.to_svg("Each guess against its exact chance. The list of every guess has the same numbers.")


def _dot(at: Point, happened: bool) -> Disc:
    return Disc(*at, 5.5, palette.ACCENT if happened else palette.PAPER, palette.ACCENT, 2, 0.85)
