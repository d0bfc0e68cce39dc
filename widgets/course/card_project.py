"""A project in four views that share one card: choose it, play it once, test it, and hand it in."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.invention import ENOUGH, HIGH, LOW, MOST_CREWS, Card, Crews, Invention, design_code
from station.design.draft import Draft
from station.drawing import form
from station.errors import StationError
from widgets.course.crews import UNFINISHED, card_html, crews_html, gauge_html, last_card, send, tally_of
from widgets.frame import markup
from widgets.frame.controls import Controls
from widgets.frame.copy_link import CopyLink, reach_of
from widgets.frame.host import host
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import Panel, show, styled
from widgets.games.registry import views_of

KEY = "cards.1"
SHEETS = ("lesson/predicting", "workbench/builder", "course/crews", "course/card_project")


class CardProject(SavedView):
    """Shows some `cards` to choose from, and the rule builder's form. The last is only a start for one's own.

    `play_once`, `testing` and `evidence` give the views of the later steps.
    """

    def __init__(self, rules: Any, cards: Sequence[Card]) -> None:
        super().__init__(*SHEETS)
        self.rules = rules
        self._builder, self._base = views_of(rules).builder, Draft.of(rules)
        self._offered = [self._draft_of(card) for card in cards]
        self._followers: list[Callable[[], object]] = []
        self._testers: list[Panel] = []
        self.restore(None)
        self.arrange(self._controls(self, self._choosing), self.notice)

    # The card

    def restore(self, data: Any) -> None:
        invention = Invention(card=self._offered[0]["cards"][0]) if data is None else checked(Invention, data)
        for each in (invention, *invention.versions):
            each.card = self._draft_of(each.card)["cards"][0]
        self.invention = invention
        self._before: list[Card] = []  # For Undo.
        self._put(invention.card)

    def note(self, **news: Any) -> None:
        """Keep a guess, a game or a count, as belonging to the card on the screen."""
        self.invention.note(**news)
        self._redraw()
        self._store()

    def follow(self, redraw: Callable[[], object]) -> None:
        """Call `redraw()` now, and after every change."""
        self._followers.append(redraw)
        redraw()

    def _draft_of(self, card: Card) -> Draft:
        return self._base.change(cards=[card])

    def _put(self, card: Card) -> None:
        for panel in self._testers:  # Crews that are on their way were sent with the last card.
            panel.stop("crews")
        self.draft = self._draft_of(card)
        self.invention.card = self.draft["cards"][0]
        self.invention.version.card = self.invention.card  # A new name stays with the card's results.
        self._redraw()

    def _redraw(self) -> None:
        for redraw in self._followers:
            redraw()

    def _store(self) -> None:
        self.keeper.store(self.invention.model_dump(mode="json", exclude_defaults=True))
        if tested := [each.crews for each in self.invention.versions if each.crews.sent]:
            self.keeper.pool({"First": tally_of(tested[0]), "Now": tally_of(self.invention.version.crews)})

    def _act(self, panel: Panel, action: str, value: Any) -> None:
        panel.notice.clear()
        card, versions = self.invention.card, self.invention.versions
        match action.split():
            case ["send"] if self.draft.variant:
                return send(panel, self.draft.variant, self.invention.version.crews, lambda new: self.note(crews=new))
            case ["undo"] if self._before:
                self._put(self._before.pop())
                return self._store()
            case ["choose", place]:
                card = self._offered[int(place)]["cards"][0]
            case ["back", place] if int(place) < len(versions):
                card = versions[int(place)].card
            case ["set", *_]:
                card = self._builder.edited(self.draft, KEY, action, value).draft["cards"][0]
        if card != self.invention.card:
            self._before.append(self.invention.card)
            self._put(card)
        self._store()

    def _controls(self, panel: Panel, html: Callable[[], str]) -> Controls:
        controls = Controls(panel, lambda action, value: self._act(panel, action, value))
        self.follow(lambda: setattr(controls, "html", html()))
        return styled(controls, "sl-inventor", "sl-project")

    def _form(self) -> str:
        opened = self._builder.opened(self.draft, KEY)
        said = form.note(self.draft.problem) or card_html(self.draft)
        undo = form.button("undo", "Undo", enabled=bool(self._before))
        head = f'<div class="sl-card-head"><div aria-live="polite">{said}</div>{undo}</div>'
        return f'<div class="sl-rule-form" data-key="form">{head}{opened and opened.fields}</div>'

    # The steps

    def _choosing(self) -> str:
        tiles = ""
        for place, draft in enumerate(self._offered):
            rule, is_chosen = last_card(draft), str(draft == self.draft).lower()
            about = "Write it with the menus." if draft is self._offered[-1] else escape(rule.sentence)
            tiles += (
                f'<button class="sl-example" data-action="choose {place}" aria-pressed="{is_chosen}">'
                f"{rule.picture}<span><b>{escape(rule.name)}</b> {about}</span></button>"
            )
        return f'<div class="sl-gallery" data-key="cards">{tiles}</div>{self._form()}'

    def play_once(self) -> Panel:
        """A guess at the card's chance of escape, and then one game with it."""
        from widgets.course.play_once import PlayOnce

        return PlayOnce(self, SHEETS)

    def testing(self) -> Panel:
        """The form beside the crews, with every version that has been tested."""
        panel = Panel(*SHEETS)
        self._testers.append(panel)
        panel.arrange(self._controls(panel, self._testing), panel.notice)
        return panel

    def _testing(self) -> str:
        version = self.invention.version
        advice = "" if version.guess is None else f"<p>You guessed {version.guess:.0%}.</p>"
        crews = crews_html(version.crews, advice + _advice(version.crews), goal=True, playable=bool(self.draft.variant))
        return f'{self._form()}<div data-key="crews">{crews}{self._versions()}</div>'

    def _versions(self) -> str:
        rows = ""
        for place, each in enumerate(self.invention.versions):
            if each.crews.sent and each is not self.invention.version:
                sentence = last_card(self._draft_of(each.card)).sentence
                said = f"<span><b>{each.crews.words}.</b> {escape(sentence)}</span>"
                back = form.button(f"back {place}", "Go back", f"Go back to: {sentence}")
                rows = f'<li data-key="{place}">{markup.bar(each.crews.rate.value)}{said}{back}</li>{rows}'
        return rows and f'<details class="sl-versions"><summary>My other tests</summary><ul>{rows}</ul></details>'

    def evidence(self) -> Panel:
        """The card, its count and its link."""
        panel, said, copy = Panel(*SHEETS), ipw.HTML(), CopyLink("Copy my design's link")

        def redraw() -> None:
            crews = self.invention.version.crews
            try:
                if not self.draft.variant:
                    raise StationError(UNFINISHED)
                copy.link = host().share_link("workbench", variant=design_code(self.draft.variant, crews))
                link = f'<a href="{escape(copy.link)}" target="_blank">Open my design</a>. It goes in with your work. '
                link += markup.detail(reach_of(copy.link))
            except StationError as error:
                copy.link, link = "", escape(str(error))
            found = f"<h3>{crews.words}</h3>{gauge_html(crews, goal=True)}{_advice(crews)}"
            said.value = f"{card_html(self.draft)}{found}<p>{link}</p>"
            show(copy, bool(copy.link))

        self.follow(redraw)
        panel.arrange(styled(ipw.VBox([said, copy]), "sl-evidence"))
        return panel


def _advice(crews: Crews) -> str:
    if not crews.sent:
        return ""
    if crews.is_about_half:
        return '<p class="sl-note sl-good">✓ About half escape. Your card is ready!</p>'
    may_be = crews.rate.high >= LOW and crews.rate.low <= HIGH
    if may_be and crews.sent < ENOUGH:
        words = f"This may be near half. Send {ENOUGH} crews in all, to check."
    elif may_be and crews.sent < MOST_CREWS:
        words = "Just outside the goal. Send more crews, or change your card."
    elif crews.rate.value < LOW:
        words = "Too few escape. Make your card kinder. Try a later round."
    else:
        words = "Too many escape. Make your card harsher. Can it act sooner, or more often?"
    return f'<p class="sl-note sl-info">{words}</p>'
