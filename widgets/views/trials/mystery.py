"""A closed bag, whose contents are to be estimated from samples."""

import random
from collections import Counter, deque
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.draws import draw_hand
from station.chance.estimates import Estimate, wilson
from station.chance.item_pictures import chip, pouch
from station.chance.items import item_name, plain_name
from station.core.bags import read_bag
from station.course.mystery import made_up, seal, unseal
from station.course.questions import DEFAULT_CODE
from station.errors import StationError
from station.words import how_many
from widgets.frame.charts.chart import Chart
from widgets.frame.host import host
from widgets.frame.keeping.saved_view import Keeper, SavedView, checked
from widgets.frame.panel import Remark, row, show, styled
from widgets.views.bag_editor import BagEditor
from widgets.views.chance_view import ChanceView
from widgets.views.trials.mystery_chart import show_shares
from widgets.views.trials.trial_view import TrialView

PARAMETER = "mystery"
LINK = "-link"  # After a mystery bag's name in saved work: the last link that the work has met.


def is_mystery(data: Any) -> bool:
    """Whether saved data is a mystery bag's."""
    return isinstance(data, list) and [type(part) for part in data] == [str, int, int, bool]


def about_mystery(draws: int) -> str:
    return f"Mystery bag, {how_many(draws, 'draw')}"


def linked_code() -> str:
    """The code of the bag in the page's link, or "" if it has no whole one."""
    try:
        return seal(unseal(host().query(PARAMETER) or ""))
    except StationError:
        return ""


class MysteryBag(ChanceView, TrialView, SavedView):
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
        super().__init__(bag if bag is not None else unseal(code) if code else made_up(class_code), revealed)
        self._start_trials(seed)
        self._notebook, self._can_open, self._class_code = notebook, can_open, class_code
        self._shut = False
        self._first: tuple[str, list[Any]] | None = None  # The class code and the progress when it was first kept.
        self.linked = ""  # The code of the bag in the page's link.
        self.picture, self.invitation = ipw.HTML(), ipw.HTML()
        self.chart = Chart(name="mystery-bag", width=640)
        self._open = self.button("Open the bag", self.reveal)
        self._wait = Remark("Your teacher will say when the bag can be opened.")
        self.editor = BagEditor(self, read_bag("classic"), self._invite)
        self.code_box = ipw.Text(placeholder="a bag's code", layout={"width": "15em"})
        by_code = row(self.code_box, self.button("Use this code", lambda: self.use(self.code_box.value)))
        or_else = styled(ipw.HTML("Or fill a bag of your own, and share it:"), "sl-muted")
        self._extras = ipw.VBox([by_code, or_else, self.editor, self.invitation])
        show(self._extras, False)
        actions = row(self._open, self._wait, self.button("Another bag…", self._toggle))
        pictures = styled(ipw.Box([styled(self.picture, "sl-card"), self.chart]), "sl-beside")
        self._begin([self._buttons((1, 20, 100))], [pictures, actions, self._extras])
        if bag is None and not code and (linked := host().query(PARAMETER)):
            with self.reporting():
                self.use(linked)
                self.linked = self.code

    @property
    def code(self) -> str:
        return seal(self._bag)

    @property
    def seen(self) -> dict[Any, int]:
        return dict(self._tally)

    @property
    def estimates(self) -> dict[Any, Estimate]:
        return {item: wilson(self._tally[item], self.trials) for item in self._in_order if item in self._tally}

    def use(self, code: str) -> None:
        """Swap in the closed bag that a code, or a link with one, stands for."""
        self._swap_for(unseal(code))
        self.notice.say("This is the bag from your code or link.", "good")

    def follow_class(self, class_code: str) -> str:
        """Change to this class's default bag, unless the bag here came from a code or a link."""
        before, self._class_code, had_draws = made_up(self._class_code), class_code, self.trials
        if self._bag == before != made_up(class_code):
            self._swap_for(made_up(class_code))
            if had_draws:
                return "That code has its own mystery bag. Your draws from the old one are in “Earlier work”."
        return ""

    def _swap_for(self, bag: dict[Any, int]) -> None:
        """In one move, so that the old bag is never saved as closed, nor the new one shown open."""
        with self.hold_trait_notifications():
            self.variant, self.revealed = self._read(bag), False
            self.reset()

    def hold_shut(self, shut: bool) -> None:
        """Take away the button that opens the bag, or give it back."""
        self._shut = shut
        show(self._open, self._can_open and not (shut or self.revealed))
        show(self._wait, shut and not self.revealed)

    @property
    def progress(self) -> list[Any]:
        """What is saved: the bag's code, the seed of its draws, their number, and whether the bag is open."""
        return [self.code, self._seed, self.trials, self.revealed]

    def restore(self, data: Any) -> None:
        """Make the same draws from the same bag again."""
        if data is None and self._first:
            self._class_code, data = self._first
        code, seed, trials, revealed = checked(tuple[str, int, int, bool], data)
        self._swap_for(unseal(code))
        self._seed, self._draws = seed, random.Random(seed)
        self.run(trials)
        self.revealed = revealed

    def keep_with(self, keeper: Keeper) -> None:
        """A link puts its bag on the page the first time that the work meets it. After that the student chooses."""
        if self._first:
            self.follow_class(keeper.class_code)
        else:
            self._first = keeper.class_code, self.progress
        super().keep_with(keeper)
        if not self.linked or keeper.saved(LINK) == self.linked:
            return
        if self.code != self.linked:
            had_draws = self.trials
            self.use(self.linked)
            if had_draws:
                self.notice.say("This is the bag from your link. Your draws from the last one are in “Earlier work”.")
        keeper.store(self.linked, LINK)

    def _toggle(self) -> None:
        opening = self._extras.layout.display == "none"
        show(self._extras, opening)
        self.editor.toggle()
        if opening and not self.invitation.value:
            self._invite(read_bag("classic"))

    def _invite(self, variant: Any) -> None:
        code = seal(variant.bag)
        lines = {"Bag code": code}
        if self._notebook:
            class_code = self._class_code if self._class_code not in ("", DEFAULT_CODE) else host().query("code")
            query = {"code": class_code, PARAMETER: code, "mine": host().query("mine")}
            lines["Class link"] = host().share_link(self._notebook, **query)
        shown = "".join(f'<p>{name}: <code class="sl-copy">{escape(text)}</code></p>' for name, text in lines.items())
        self.invitation.value = (
            f'{shown}<p class="sl-muted">Nobody can read the bag from this at a glance, '
            "but it is no lock: anyone who has it can open the bag.</p>"
        )

    def _work_out(self) -> None:
        if self.trials:
            self.keeper.set_aside("Before the bag was started afresh", about_mystery(self.trials))
        self._start_trials()
        self._tally: Counter[Any] = Counter()
        self._recent: deque[Any] = deque(maxlen=20)
        self._seen = 0
        # As a code has it, so that a seed gives the same draws again.
        self._in_order = dict(sorted(self._bag.items(), key=lambda each: plain_name(each[0])))
        self._seed = self._rng.getrandbits(32)
        self._draws = random.Random(self._seed)

    def _trial(self) -> None:
        (item,) = draw_hand(self._in_order, 1, True, self._draws)
        self._tally[item] += 1
        self._recent.appendleft(item)

    def _show(self) -> None:
        if self._first:  # A bag that is not kept needs no code.
            self.keeper.store(self.progress)
            named = {item_name(item): count for item, count in self._tally.items()}
            self.keeper.pool({self.code: named} if self.trials else {})
        self.hold_shut(self._shut)
        new, self._seen = self.trials - self._seen, self.trials
        known = [item for item in self._in_order if self.revealed or item in self._tally]
        tray = "".join(chip(item, known, 0 if age < new else None) for age, item in enumerate(self._recent))
        empty = (
            f'<span class="sl-muted">What is inside? Each {self._nouns.one} goes back after you have seen it.</span>'
        )
        drawing = pouch(self._bag if self.revealed else None, new > 0)
        self.picture.value = f'<div class="sl-scene">{drawing}<div class="sl-tray">{tray or empty}</div></div>'
        if known:
            show_shares(self.chart, {item: self._tally[item] for item in known}, self._bag if self.revealed else None)
        else:
            self.chart.clear()
