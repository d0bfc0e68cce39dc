"""What a tuning found, as cards."""

from html import escape

from station.design.goals import MET, NOT_MET
from station.design.tuning import Candidate, Finding, Tuning
from widgets.frame import markup
from widgets.frame.clickable import action_button
from widgets.games.cards import figure

INTRO = (
    '<p class="sl-muted">Say what game you want. Tuning starts from the design on the bench, with its own bots, '
    "and looks for the fewest changes that give it. The bench stays as it is until you open one of the results.</p>"
)
SIGNS = {MET: ("✓", "good"), NOT_MET: ("✗", "bad")}
ACTIONS = {"keep": "Keep", "open": "Open", "compare": "Compare", "play": "Play"}


def candidates(tuning: Tuning, kept: list[bool]) -> str:
    """A button's action is one of ACTIONS and the number of its design. `kept` says which are on the short list."""
    tone = "good" if tuning.met else "warn"
    start = tuning.start.variant
    source = f"From {start.title}, with {start.players} players."
    was = "; ".join(f"{tuning.name_of(each.goal)} {each.brief.partition(' (')[0]}" for each in tuning.start.findings)
    about = f"As it was: {was}. {tuning.method}"
    about += " Keep adds a design to the short list. The other buttons put it on the bench, and Undo goes back."
    cards = "".join(_card(tuning, number, each, kept[number]) for number, each in enumerate(tuning))
    advice = "" if tuning.met else " The goals may be at odds: widen a range, or let more change."
    verdict = f"<b>{escape(source)}</b> {escape(tuning.sentence + advice)}"
    return (
        f'<p role="status" class="sl-note sl-{tone} sl-tuned">{verdict}</p>'
        f'<div class="sl-report">{cards}</div><p class="sl-muted">{escape(about)}</p>'
    )


def _card(tuning: Tuning, number: int, candidate: Candidate, kept: bool) -> str:
    changes = "".join(f"<li>{escape(change)}</li>" for change in candidate.changes or ["No change"])
    rows = [_row(tuning, each) for each in candidate.findings]
    labels = ACTIONS | ({"keep": "Kept ✓"} if kept else {})
    buttons = "".join(action_button(label, f"{action} {number}") for action, label in labels.items())
    return (
        f'<section class="sl-card sl-candidate"><div class="sl-uses"><h4>Design {number + 1}</h4>{buttons}</div>'
        f"<ul>{changes}</ul>{markup.table([], rows)}</section>"
    )


def _row(tuning: Tuning, finding: Finding) -> list[str]:
    sign, tone = SIGNS.get(finding.verdict, ("?", "warn"))
    wish = f'<span class="sl-muted">{escape(finding.goal.wish or "no goal")}</span>'
    return [
        f"{escape(tuning.name_of(finding.goal))} {wish}",
        figure(finding.estimate, finding.goal.figure.unit, fine=True),
        f'<span class="sl-goal-{tone}">{sign} {finding.verdict}</span>' if finding.verdict else "",
    ]
