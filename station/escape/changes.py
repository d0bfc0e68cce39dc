"""What follows when chambers change: collapse, cards, and who must flee. `step.py` adds the moves and the turns."""

from __future__ import annotations

from collections.abc import Iterable

from station.core import house_rule
from station.core.protocol import LogEntry
from station.errors import HouseRuleError, quote, suggest
from station.escape import telling
from station.escape.board import EscapeBoard, Pawn
from station.escape.chamber import Place, after_card, capacity, in_order, is_burning, meets, must_flee, settled, without
from station.escape.rulebook import IGNITION_KEY, CardInPlay, Counters, KindInPlay
from station.words import player


class ChangingStation(EscapeBoard):
    __slots__ = ("_before", "_fallen", "_unsettled")  # These stay out of `vars(self)`, so out of the next state.
    chambers: dict[str, Counters]
    pawns: list[Pawn]
    gone: dict[str, str]
    phase: str
    fleeing: tuple[int, ...]
    to_fill: tuple[str, ...]
    discarded: int
    spares: int

    def __init__(self) -> None:
        self.events: tuple[LogEntry, ...] = ()
        self.fired: tuple[str, ...] = ()
        self._before: dict[str, Counters] = {}  # What each changed chamber held before this move, or these cards.
        self._unsettled: list[str] = []
        self._fallen: dict[str, tuple[Counters, Place]] = {}  # Collapsed chambers whose cards are yet to be tried.

    # For house rules too

    def take_out(self, chamber: str, colour: str) -> None:
        """One counter leaves a chamber, and leaves play."""
        if colour not in self._counters(chamber):
            raise HouseRuleError(f"{chamber} has no {quote(colour)} counter to take out.")
        self._set(chamber, without(self.chambers[chamber], colour))
        self.discarded += 1

    def put_in(self, chamber: str, colour: str) -> None:
        """One counter from the spare supply goes into a chamber. This calls no hook."""
        if colour not in self.variant.colours:
            raise HouseRuleError(f"There is no colour {quote(colour)}. {suggest(colour, self.variant.colours)}")
        self._set(chamber, (*self._counters(chamber), colour))
        self.spares += 1

    def collapse(self, chamber: str, cause: str = "house rule") -> None:
        """A chamber leaves play, and its pawns are killed."""
        counters = self._counters(chamber)
        why = {
            "capacity": f"it holds {len(counters)} counters, more than {capacity(self.variant, chamber)}",
            "hazards": f"it holds {len(self.variant.hazard_of.keys() & counters)} different hazards",
            "card": "the card says so",
        }.get(cause, "a house rule says so")
        self._tell("Collapse", f"{chamber} collapses: {why}.", at=chamber)
        if cause == "hazards":
            self._kinds_fire(colour for colour in self.variant.hazard_of if colour in counters)
        self._fallen[chamber] = counters, self.place(chamber)
        self._leave_play(chamber, cause, "killed", "Collapse", "is killed.")

    def say(self, text: str) -> None:
        """Add a house rule's sentence to the log."""
        self._tell("House rule", str(text))

    def _counters(self, chamber: str) -> Counters:
        if chamber not in self.chambers:
            raise HouseRuleError(f"No chamber {quote(chamber)} is in play.")
        return self.chambers[chamber]

    # When a chamber changes

    def _land(self, chamber: str, colour: str) -> None:
        self._set(chamber, (*self.chambers[chamber], colour))
        house_rule.call(self.variant.house_rule, "counter_lands", self, chamber, colour)

    def _set(self, chamber: str, counters: Counters) -> None:
        self._before.setdefault(chamber, self.chambers[chamber])
        self.chambers[chamber] = in_order(self.variant, counters)
        if chamber not in self._unsettled:
            self._unsettled.append(chamber)

    def _settle(self) -> None:
        """Test each chamber that has changed for collapse, and try its "changed" cards."""
        while self._unsettled:
            chamber = self._unsettled.pop(0)
            counters, cause, cards = settled(self.variant, self.chambers[chamber], self.place(chamber))
            self.chambers[chamber] = counters
            for card in cards:
                self._card_fires(card, chamber, card.take)
            room, usual_room = capacity(self.variant, chamber), self.variant.rules.capacity
            if room != usual_room and len(counters) > min(room, usual_room):
                self.fired += (f"chambers.{chamber}",)
            if cause:
                self.collapse(chamber, cause)

    def _leave_play(self, chamber: str, cause: str, fate: str, rule: str, news: str) -> None:
        for seat in self.aboard(chamber):
            self.pawns[seat] = Pawn(chamber, fate)
            self._tell(rule, f"{player(seat)} {news}", seat=seat, at=chamber)
        self.discarded += len(self.chambers.pop(chamber))
        self.gone[chamber] = cause
        self._before.pop(chamber, None)
        self._unsettled = [name for name in self._unsettled if name != chamber]
        self.to_fill = tuple(name for name in self.to_fill if name != chamber)

    # Cards

    def _try_timed_cards(self, when: str, chambers: Iterable[str]) -> None:
        """Each card first finds its chambers, and then does its part for those that are still in play."""
        for card in self.variant.book.cards[when]:
            in_play = [name for name in chambers if name in self.chambers]
            for chamber in [name for name in in_play if meets(card, self.chambers[name], self.place(name))]:
                if chamber in self.chambers:
                    self._play_timed_card(card, chamber)

    def _play_timed_card(self, card: CardInPlay, chamber: str) -> None:
        before = self.chambers[chamber]
        taken = tuple(
            colour for n, colour in enumerate(card.take) if card.take[:n].count(colour) < before.count(colour)
        )
        self._card_fires(card, chamber, taken)
        if taken or card.put:
            self._set(chamber, after_card(self.variant, card, before))
            self._settle()
        if chamber in self.chambers:
            self._spread(card, chamber)
            if card.collapse:
                self.collapse(chamber, "card")

    def _try_collapse_cards(self) -> None:
        while self._fallen:
            chamber = next(name for name in self.variant.cells if name in self._fallen)
            counters, place = self._fallen.pop(chamber)
            for card in self.variant.book.cards["collapses"]:
                if meets(card, counters, place):
                    self._card_fires(card, chamber, ())
                    self._spread(card, chamber)

    def _spread(self, card: CardInPlay, chamber: str) -> None:
        for colour in card.spread:
            for other in self.adjacent(chamber):
                if colour not in self.chambers[other]:
                    text = telling.spread(self.variant, card, colour, chamber, other)
                    self._tell("Card", text, at=chamber, to=other, colour=colour)
                    self.put_in(other, colour)
                    self._settle()

    def _card_fires(self, card: CardInPlay, chamber: str, taken: Counters) -> None:
        """Count it and log it. One that only spreads is logged as each counter lands."""
        self.discarded += len(taken)
        self.spares += len(card.put)
        self.fired += (card.key,)
        self._kinds_fire(colour for colour, _ in card.needs)
        if text := telling.card_played(self.variant, card, chamber, taken):
            self._tell(card.name if card.key == IGNITION_KEY else "Card", text, at=chamber)

    # Fleeing

    def _evacuate(self) -> None:
        """Pawns flee if they have a reason that they did not have before. In set-up they wait."""
        changed, self._before = self._before, {}
        for chamber, before in changed.items():
            now = self.chambers[chamber]
            if not is_burning(self.variant, now):
                continue
            if not is_burning(self.variant, before):
                self._tell(telling.burning_rule(self.variant, now), f"{chamber} is burning.", at=chamber)
            for seat in self.aboard(chamber) if self.phase != "fill" else ():
                if must_flee(self.variant, now, seat) and not must_flee(self.variant, before, seat):
                    self._flee_burning(seat, "Evacuation")

    def _flee_burning(self, seat: int, rule: str) -> None:
        kinds = self.acting_on(seat, self.variant.book.burning)
        self._kinds_fire(kind.colour for kind in kinds)
        self._drive_out(seat, rule, kinds[0])

    def _drive_out(self, seat: int, rule: str, danger: KindInPlay) -> None:
        here = self.pawns[seat].at
        if self.adjacent(here):
            self.fleeing = tuple(sorted({*self.fleeing, seat}))
            self._tell(rule, f"{player(seat)} must flee the {danger.name} in {here}.", at=here)
        else:
            self._tell("Fleeing", f"{player(seat)} has nowhere to flee, and stays in {here}.", at=here)

    # Keeping account

    def _kinds_fire(self, colours: Iterable[str]) -> None:
        kind_of = self.variant.kind_of
        self.fired += tuple(f"kinds.{kind_of[colour]}" for colour in colours if colour in kind_of)

    def _tell(
        self,
        rule: str,
        text: str,
        seat: int | None = None,
        at: str | None = None,
        to: str | None = None,
        colour: str | None = None,
    ) -> None:
        self.events += (LogEntry(rule, text, seat, at, to, colour),)
