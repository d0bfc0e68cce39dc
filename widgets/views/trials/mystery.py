"""A closed bag, whose contents are to be estimated from samples."""

from __future__ import annotations

import random
from collections import Counter, deque
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.draws import draw_hand
from station.chance.estimates import Estimate, wilson
from station.course.mystery import made_up, seal, unseal
from station.course.questions import DEFAULT_CODE
from station.drawing import palette
from station.errors import StationError
from station.escape.bag import bag_variant
from station.words import percent
from widgets.frame.host import host
from widgets.frame.panel import row, show, styled
from widgets.views.bag_editor import BagEditor
from widgets.views.parts import chip, pouch
from widgets.views.trials.trial_view import TrialView

PARAMETER = "mystery"


def linked_code() -> str:
    """The code of the bag in the page's link, or "" if it has no whole one."""
    try:
        return seal(unseal(host().query(PARAMETER) or ""))
    except StationError:
        return ""


class MysteryBag(TrialView):
    """Draw, put back, and estimate each colour's share. Nothing of the contents reaches the page until it is opened.

        MysteryBag()                                  # the bag in the page's link, or else the default one
        MysteryBag(class_code="7B")                   # the same, with another default for each class code
        MysteryBag({"red": 3, "blue": 7}).code        # a code that hides this bag; MysteryBag(code=…) opens it

    With `notebook="lesson-5"` the page lets a teacher fill a bag and get a class link to that notebook.
    `can_open=False` leaves the opening to `reveal()`. `estimates` has an Estimate for each colour seen so far.
    """

    def __init__(
        self,
        bag: Any = None,
        *,
        code: str | None = None,
        class_code: str = "",
        notebook: str | None = None,
        can_open: bool = True,
        revealed: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__(bag if bag is not None else unseal(code) if code else made_up(class_code), revealed, seed)
        self._notebook, self._can_open, self._class_code = notebook, can_open, class_code
        self._shut = False
        self.linked = ""  # The code of the bag in the page's link.
        self.picture, self.invitation = ipw.HTML(), ipw.HTML()
        self._open = self.button("Open the bag", self.reveal)
        self.editor = BagEditor(self, bag_variant("classic"), self._invite)
        self.code_box = ipw.Text(placeholder="a bag code from your teacher", layout={"width": "15em"})
        self._extras = ipw.VBox(
            [
                row(self.code_box, self.button("Use this code", lambda: self.use(self.code_box.value))),
                styled(ipw.HTML("Or fill a bag of your own, and share it:"), "sl-muted"),
                self.editor,
                self.invitation,
            ]
        )
        show(self._extras, False)
        actions = row(self._open, self.button("Another bag…", self._toggle))
        self._begin(
            [self._buttons("Draw", (1, 20, 100))],
            [*self._downloadable(self.picture, "mystery-bag"), actions, self._extras],
        )
        if bag is None and not code and (linked := host().query(PARAMETER)):
            with self.reporting():
                self.use(linked)
                self.linked = linked_code()

    @property
    def code(self) -> str:
        return seal(self._bag)

    @property
    def seen(self) -> dict[str, int]:
        return dict(self._tally)

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {colour: wilson(count, self.trials) for colour, count in sorted(self._tally.items())}

    def use(self, code: str) -> None:
        """Swap in the closed bag that a code, or a link with one, stands for."""
        self._swap_for(unseal(code))
        self.notice.say("This is the bag from your code or link.", "good")

    def follow_class(self, class_code: str) -> None:
        """Change to this class's default bag, unless the bag here came from a code or a link."""
        before, self._class_code = made_up(self._class_code), class_code
        if self._bag == before != made_up(class_code):
            self._swap_for(made_up(class_code))

    def _swap_for(self, bag: dict[str, int]) -> None:
        """In one move, so that the old bag is never saved as closed, nor the new one shown open."""
        with self.hold_trait_notifications():
            self.variant, self.revealed = bag_variant(bag), False
            self.reset()

    def hold_shut(self, shut: bool) -> None:
        """Take away the button that opens the bag, or give it back."""
        self._shut = shut
        show(self._open, self._can_open and not (shut or self.revealed))

    @property
    def progress(self) -> list[Any]:
        """The arguments with which `carry_on` picks up from here."""
        return [self.code, self._seed, self.trials, self.revealed]

    def carry_on(self, code: str, seed: int, trials: int, revealed: bool) -> None:
        """Make the same draws from the same bag again."""
        self._swap_for(unseal(code))
        self._seed, self._draws = seed, random.Random(seed)
        self.run(trials)
        self.revealed = revealed

    def _toggle(self) -> None:
        opening = self._extras.layout.display == "none"
        show(self._extras, opening)
        self.editor.toggle()
        if opening and not self.invitation.value:
            self._invite(bag_variant("classic"))

    def _invite(self, variant: Any) -> None:
        code = seal(variant.bag)
        lines = {"Bag code": code}
        if self._notebook:
            class_code = self._class_code if self._class_code not in ("", DEFAULT_CODE) else host().query("code")
            lines["Class link"] = host().share_link(self._notebook, code=class_code, **{PARAMETER: code})
        shown = "".join(f'<p>{name}: <code class="sl-copy">{escape(text)}</code></p>' for name, text in lines.items())
        self.invitation.value = (
            f'{shown}<p class="sl-muted">Nobody can read the bag from this at a glance, '
            "but it is no lock: anyone who has it can open the bag.</p>"
        )

    def _work_out(self) -> None:
        super()._work_out()
        self._tally: Counter[str] = Counter()
        self._recent: deque[str] = deque(maxlen=20)
        self._seen = 0
        self._in_order = dict(sorted(self._bag.items()))  # As a code has it, so that a seed gives the same draws again.
        self._seed = self._rng.getrandbits(32)
        self._draws = random.Random(self._seed)

    def _trial(self) -> bool:
        (colour,) = draw_hand(self._in_order, 1, True, self._draws)
        self._tally[colour] += 1
        self._recent.appendleft(colour)
        return True

    def _show(self) -> None:
        self.hold_shut(self._shut)
        bag, new, self._seen = self._bag, self.trials - self._seen, self.trials
        colours = sorted(bag if self.revealed else self._tally)
        tray = "".join(chip(c, colours, 0 if age < new else None) for age, c in enumerate(self._recent))
        tray = tray or '<span class="sl-muted">What is inside? Each candy goes back after you have seen it.</span>'
        drawing = pouch(bag if self.revealed else None, new > 0)
        scene = f'<div class="sl-scene">{drawing}<div class="sl-tray">{tray}</div></div>'
        lines = "".join(self._line(colour, colours) for colour in colours)
        truth = "<th>in the bag</th>" * self.revealed
        table = (
            f'<div class="sl-scroll"><table class="sl-guesses"><tr><th></th><th>seen</th>'
            f"<th>share, with 95% Wilson interval (n = {self.trials:,})</th>{truth}</tr>{lines}</table></div>"
        )
        self.picture.value = f'<div class="sl-beside"><div class="sl-card">{scene}</div>{table * bool(lines)}</div>'

    def _line(self, colour: str, colours: list[str]) -> str:
        words = marks = truth = ""
        guess = wilson(self._tally[colour], self.trials) if self.trials else None
        if guess:
            interval = f"{percent(guess.low)} to {percent(guess.high)}"
            words = f'<b>{percent(guess.value)}</b> <span class="sl-muted">{interval}</span>'
            place = f"left:{guess.low:.1%};width:{guess.high - guess.low:.1%}"
            marks = f'<i style="{place};background:{palette.candy_colour(colour)}"></i>'
        if self.revealed:
            count, size = self._bag[colour], sum(self._bag.values())
            marks += f'<u style="left:{count / size:.1%}"></u>'
            verdict = "" if guess is None else ", caught" if count / size in guess else ", missed"
            share = percent(Fraction(count, size))
            truth = f'<td><b>{share}</b><div class="sl-muted">{count:,}/{size:,}{verdict}</div></td>'
        return (
            f'<tr><th scope="row">{chip(colour, colours)} {escape(colour)}</th><td>{self._tally[colour]:,}</td>'
            f'<td>{words}<div class="sl-range" aria-hidden="true">{marks}</div></td>{truth}</tr>'
        )
