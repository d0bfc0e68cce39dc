"""The line from impossible to certain, and events to drag onto it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from html import escape
from typing import Any

import traitlets

from station.chance.item_pictures import bag_picture, chip
from station.core.bags import draws
from station.course.stamps import stamp
from station.errors import StationError
from widgets.frame.assets import script
from widgets.frame.controls import Controls
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import styled

WORDS = ("impossible", "unlikely", "even chance", "likely", "certain")
MOST_CANDIES = 12  # Each gets a place on the line.
HOW = "Drag each card onto the line. Or pick a card, then pick its place."


class DraggedControls(Controls):
    """To drag a `data-drag` button onto a `data-drop` button is to press the one and then the other."""

    _esm = script("../station/drawing/form", "frame/send_files", "frame/controls", "course/dragging")


class ChanceLine(SavedView):
    """One candy is drawn from the `bag`. Each event has a name, and a function that says whether a candy fits.

    The places are five words, or with `fractions` each count out of the whole bag. A card stays only where it
    belongs. With `placed=True` the line is just a picture, whose inner places have no names yet.
    """

    done = traitlets.Bool(False, read_only=True)

    def __init__(
        self,
        bag: Iterable[str],
        events: Mapping[str, Callable[[str], bool]],
        *,
        fractions: bool = False,
        placed: bool = False,
    ) -> None:
        super().__init__("course/chance_line")
        self._bag, self._fractions, self._is_picture = Counter(bag), fractions, placed
        if not 0 < self._bag.total() <= MOST_CANDIES:
            raise StationError(f"The line has room for a bag of 1 to {MOST_CANDIES} candies.")
        self._events, self._names = dict(events), list(events)
        candy = draws(self._bag, 1).map(lambda hand: hand[0])
        self.chances = {name: candy.chance(fits) for name, fits in events.items()}
        self.stamps = [stamp(sorted(self._bag.items()), list(map(str, self.chances.values())), fractions)]
        self.controls = DraggedControls(self, self._act)
        self.arrange(styled(self.controls, "sl-line-holder"))
        self.restore(None)

    @property
    def filled(self) -> dict[str, Any]:
        return {"placed": list(self._placed), "task": self.stamps[0]}

    def place_of(self, name: str) -> int:
        """Where an event belongs, counting from 0 at impossible."""
        chance, half = self.chances[name], Fraction(1, 2)
        if self._fractions:
            return int(chance * self._bag.total())
        return sum([chance > 0, chance >= half, chance > half, chance == 1])

    def restore(self, data: Any) -> None:
        cards = range(len(self._names))
        saved = [] if data is None else checked(list[int], checked(dict, data).get("placed"))
        self._placed = [card for card in cards if card in saved or self._is_picture]
        self._held: int | None = None
        self._show("")

    def show_me(self) -> None:
        self._placed = list(range(len(self._names)))
        self._show("")
        self.keeper.store(self.filled)

    def _act(self, action: str, _: Any) -> None:
        verb, _, number = action.partition(" ")
        if verb == "show":
            self.show_me()
        elif verb == "card" and int(number) not in (self._held, *self._placed):
            self._held = int(number)
            self._show("")
        elif verb == "place" and self._held is not None:
            self._drop(self._held, int(number))

    def _drop(self, card: int, place: int) -> None:
        name = self._names[card]
        fits, total = self._events[name], self._bag.total()
        candies = "".join(
            f'<span class="{"sl-fits" if fits(colour) else ""}">{chip(colour, self._bag)}</span>'
            for colour in self._bag.elements()
        )
        if right := place == self.place_of(name):
            self._placed.append(card)
            words = f"<b>✓ Yes!</b> {escape(name)}: {self.chances[name] * total} of the {total} candies."
        else:
            ask = "" if self._fractions else " None, all, half, or in between?"
            words = f"<b>✗ Not there.</b> {escape(name)}: count the big ones.{ask}"
        self._show(f'<p class="sl-{"hit" if right else "miss"}">{words}</p><div>{candies}</div>')
        self.keeper.store(self.filled)

    def _show(self, news: str) -> None:
        waiting = [card for card in range(len(self._names)) if card not in self._placed]
        if self._held not in waiting:
            self._held = waiting[0] if waiting else None
        line = f'<div class="sl-chance-line" data-key="line">{"".join(self._places())}</div>'
        if self._is_picture:
            self.controls.html = f'<div class="sl-line-picture">{line}</div>'
        else:
            cards = "".join(map(self._card, waiting)) or "<p>★ Every card is in its place!</p>"
            give_up = '<button class="jupyter-button" data-action="show">Show me</button>' if waiting else ""
            news = news or (f"<p>{HOW}</p>" if waiting else "")
            self.controls.html = (
                f'<div class="sl-line-game">{bag_picture(self._bag)}'
                f'<div class="sl-cards" data-key="cards">{cards}</div>'
                f'<div class="sl-line-news" data-key="news" role="status">{news}</div>{line}{give_up}</div>'
            )
        self.set_trait("done", not waiting)

    def _card(self, card: int) -> str:
        held = str(card == self._held).lower()
        return (
            f'<button class="sl-event" data-drag data-action="card {card}" aria-pressed="{held}">'
            f"{escape(self._names[card])}</button>"
        )

    def _places(self) -> Iterable[str]:
        """Each is a button for as long as the line is a game, so that the keyboard is never left on nothing."""
        total = self._bag.total()
        for place in range(total + 1 if self._fractions else len(WORDS)):
            if not self._fractions:
                label = f"<b>{WORDS[place]}</b>"
            elif place in (0, total):
                label = f"<b>{place // total}</b> <small>{WORDS[-1 if place else 0]}</small>"
            else:
                label = "<b>?</b>" if self._is_picture else f'<b translate="no">{place}/{total}</b>'
            here = [name for card, name in enumerate(self._names) if card in self._placed]
            cards = "".join(f'<span class="sl-event">{escape(n)}</span> ' for n in here if self.place_of(n) == place)
            inside = f'<span class="sl-spot">{label}</span> <span class="sl-landed">{cards}</span>'
            if self._is_picture:
                yield f"<div>{inside}</div>"
            else:
                yield f'<button class="sl-repeatable" data-drop data-action="place {place}">{inside}</button>'
