"""Sending crews through a game a hundred at a time, and the picture of how they fared."""

import secrets
from collections.abc import Callable
from html import escape
from typing import Any

from station.analysis.plan import make_plan
from station.analysis.runners import runner
from station.course.invention import BATCH, BOT, HIGH, LOW, MOST_CREWS, Crews
from station.course.pooled import NO, YES
from station.design.draft import Draft
from station.drawing import form
from station.words import percent
from widgets.frame import markup
from widgets.frame.controls import Controls
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import Panel
from widgets.games.building import Listed
from widgets.games.registry import VIEWS

SEEDS = 1_000_000
UNFINISHED = "Your card is not finished. Go back a step, and mend it."


def send(panel: Panel, variant: Any, crews: Crews, arrived: Callable[[Crews], object]) -> None:
    """Play one more batch in the background. All are one seed's games, so a link can play them again."""

    async def run() -> None:
        seed, sent = crews.seed if crews.sent else secrets.randbelow(SEEDS), crews.sent + BATCH
        await runner().ready(variant, panel.notice.say)
        results = await runner().play(await runner().call(make_plan, variant, BOT, sent, seed))
        won = set(results.where().tolist())
        newest = "".join(str(int(number in won)) for number in range(crews.sent, sent))
        panel.notice.clear()
        arrived(Crews(seed=seed, sent=sent, escaped=len(won), newest=newest))

    if crews.sent + BATCH <= MOST_CREWS:
        panel.start("crews", run)


def tally_of(crews: Crews) -> dict[str, int]:
    return {YES: crews.escaped, NO: crews.sent - crews.escaped}


def last_card(draft: Draft) -> Listed:
    return VIEWS[draft["game"]].builder.listed(draft)[-1]


def card_html(draft: Draft) -> str:
    rule = last_card(draft)
    return f'<div class="sl-own-card">{rule.picture}<p><b>{escape(rule.name)}</b> {escape(rule.sentence)}</p></div>'


def crews_html(crews: Crews, advice: str = "", *, goal: bool = False, playable: bool = True) -> str:
    """The last hundred, each as a rocket or a cross, beside the count of all so far. `advice` is HTML."""
    marks = "".join(f'<i class="sl-crew-{fate}" style="--n:{n}"></i>' for n, fate in enumerate(crews.newest))
    fleet = f'<div class="sl-fleet" data-key="fleet-{crews.seed}-{crews.sent}" aria-hidden="true">'
    fleet += f"{marks or '<i></i>' * BATCH}</div>"
    more = crews.sent + BATCH <= MOST_CREWS
    label = f"Send {BATCH} {'more' if crews.sent else 'crews'}" if more else "That is plenty"
    button = form.button("send", label, enabled=playable and more, look="mod-primary sl-repeatable")
    said = f"<h3>{crews.words}</h3>"
    if crews.sent:
        interval = f"95% interval: {percent(crews.rate.low)} to {percent(crews.rate.high)}."
        said += f"<p>That is {crews.rate.value:.0%}. {markup.detail(interval)}</p>"
    if crews.sent > BATCH:
        said += f"<p>Of the last {BATCH}, {crews.newest.count('1')} escaped.</p>"
    key = '<p class="sl-crew-key"><i class="sl-crew-1"></i> escaped <i class="sl-crew-0"></i> lost</p>'
    words = f'<div class="sl-crew-words">{button}<div role="status">{said}{advice}</div></div>'
    return f'<div class="sl-crews"><div class="sl-crew-sky">{fleet}{key}</div>{words}{gauge_html(crews, goal)}</div>'


def gauge_html(crews: Crews, goal: bool) -> str:
    parts = f'<b style="left:{LOW:.0%};width:{HIGH - LOW:.0%}">Goal</b>' if goal else ""
    if crews.sent:
        rate = crews.rate
        parts += f'<u style="left:{rate.low:.1%};width:{rate.high - rate.low:.1%}"></u>'
        parts += f'<i style="left:{rate.value:.1%}"></i>'
    ends = "<span>None escape</span><span>Half</span><span>All escape</span>"
    return f'<div class="sl-crew-gauge" aria-hidden="true"><div>{parts}</div><p class="sl-landmarks">{ends}</p></div>'


class CrewTest(SavedView):
    """Sends crews through one variant that has a card. `found(words)` hears each new count."""

    def __init__(self, variant: Any, found: Callable[[str], object] = lambda words: None) -> None:
        super().__init__("lesson/predicting", "course/crews")
        self._card, self._found = card_html(Draft.of(variant)), found
        self.controls = Controls(self, lambda *_: send(self, variant, self.crews, self._arrived))
        self.arrange(self.controls, self.notice)
        self.restore(None)

    def restore(self, data: Any) -> None:
        self.stop("crews")
        self._show(Crews() if data is None else checked(Crews, data))

    def _arrived(self, crews: Crews) -> None:
        self._show(crews)
        self.keeper.store(crews.model_dump())
        self.keeper.pool({"Escaped": tally_of(crews)})
        self._found(crews.words)

    def _show(self, crews: Crews) -> None:
        self.crews = crews
        self.controls.html = self._card + crews_html(crews)
