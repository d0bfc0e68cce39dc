"""A table's “Players and rules”: which rules, how many players, which seed, and who sits where."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from html import escape

import ipywidgets as ipw

import station
from station.core.bots import Bot, about_bot, bot_name, built_in
from station.core.game import Game
from station.core.variant import Variant
from station.errors import VariantError
from widgets.frame.panel import Panel, row, set_menu, show, styled
from widgets.table.own_rules import role_html
from widgets.table.seating import PERSON, Seating
from widgets.table.side import badge

MOST_SEATS = 5


@cache
def _presets(game: str) -> dict[str, Variant]:
    return {each.title: each for each in map(station.load, station.presets(game))}


def _menu(game: str, *others: Variant) -> dict[str, Variant]:
    """A game's presets and up to two other variants. No rules are there twice, and no name."""
    menu = dict(_presets(game))
    for variant in others:
        if variant.game == game and not any(map(variant.is_like, menu.values())):
            names = (variant.title, f"{variant.title}, changed", f"{variant.title}, as on the table")
            menu[next(name for name in names if name not in menu)] = variant
    return menu


def for_players(variant: Variant, players: int) -> Variant:
    """The variant for this many players. Its board may change with their number, and no longer fit its rules."""
    try:
        return variant.replace(players=players)
    except VariantError as error:
        raise VariantError(f"The rules “{variant.title}” do not work with {players} players. {error}") from None


def seat_label(variant: Variant, occupant: str | Bot) -> str:
    """A choice in a seat's menu: "Bot: looks after itself (loner)"."""
    if occupant == PERSON:
        return "A person"
    gist = re.split("[:,.]", about_bot(variant, occupant))[0]
    return f"Bot: {gist[:1].lower() + gist[1:]} ({bot_name(occupant)})"


def bots_html(variant: Variant, seats: Sequence[str | Bot]) -> str:
    """A line that opens to tell of every bot."""
    about = {bot_name(bot): about_bot(variant, bot) for bot in (*built_in(variant), *seats) if bot != PERSON}
    rows = "".join(f"<dt>{escape(name)}</dt><dd>{escape(words)}</dd>" for name, words in about.items())
    return f"<details><summary>How do the bots play?</summary><dl>{rows}</dl></details>"


class Setup(ipw.VBox):
    """The seats are those of the game on the table. The rules, the players and the seed are for the next one."""

    def __init__(
        self, panel: Panel, seating: Seating, on_game: Callable[[Game], object], on_seats: Callable[[], object]
    ) -> None:
        self._panel, self._seating, self._on_game, self._on_seats = panel, seating, on_game, on_seats
        self._variants: dict[str, Variant] = {}
        self._own = seating.game.variant  # The page's rules, which are always in the menu.
        self.preset = panel.watch(ipw.Dropdown(description="Rules"), self._preset_changed)
        self.players = panel.watch(ipw.Dropdown(description="Players"), self._players_changed)
        self.seed = ipw.Text(description="Game number (seed)", tooltip="The same number gives the same luck")
        self.seats = [
            panel.watch(ipw.Dropdown(description=badge(seat), description_allow_html=True), partial(self._seat, seat))
            for seat in range(MOST_SEATS)
        ]
        self.start = panel.button("New game", self.new_game, primary=True)
        self.bots = styled(ipw.HTML(), "sl-bots")
        rules, start = (
            row(styled(self.preset, "sl-preset"), self.players),
            row(styled(self.seed, "sl-seed"), self.start),
        )
        super().__init__([rules, styled(ipw.Box(self.seats), "sl-seat-menus"), self.bots, start])
        styled(self, "sl-setup")

    def propose(self, variant: Variant) -> None:
        """These are now the page's rules, and the next game's."""
        self._own = variant
        self._choose(variant)

    def _choose(self, variant: Variant) -> None:
        self._variants = _menu(variant.game, self._own, self._seating.game.variant)
        name = next(name for name, each in self._variants.items() if each.is_like(variant))
        with self._panel.quietly():
            set_menu(self.preset, self._variants, name)
            set_menu(self.players, variant.options()["players"].values, variant.players)

    def follow(self) -> None:
        """Show the game that is on the table."""
        variant = self._seating.game.variant
        self._choose(variant)
        with self._panel.quietly():
            self.seed.placeholder = f"any ({self._seating.game.seed})"
            for menu, occupant in zip(self.seats, self._seating.seats, strict=False):
                choices = dict.fromkeys([PERSON, *built_in(variant), occupant])
                set_menu(menu, [(seat_label(variant, each), each) for each in choices], occupant)
            for seat, menu in enumerate(self.seats):
                show(menu, seat < variant.players)
                menu.description = badge(seat) + role_html(variant, seat)
        self.bots.value = bots_html(variant, self._seating.seats)

    @property
    def chosen(self) -> Variant:
        """The rules and the number of players in the menus."""
        return for_players(self._variants[self.preset.value], self.players.value)

    def new_game(self) -> None:
        self._on_game(Game(self.chosen, self.seed.value if self.seed.value.strip() else None))

    def _preset_changed(self, name: str) -> None:
        variant = self._variants[name]
        try:
            variant.replace(players=self.players.value)
        except VariantError:
            self.players.value = variant.players  # These rules have no room for so many.
        else:
            self._choice_changed()

    def _players_changed(self, players: int) -> None:
        """A number that the rules cannot take is refused, and the menu goes back to one that they can."""
        variant, playing = self._variants[self.preset.value], self._seating.game.variant
        try:
            for_players(variant, players)
        except VariantError:
            with self._panel.quietly():
                self.players.value = playing.players if playing.is_like(variant) else variant.players
            raise
        self._choice_changed()

    def _choice_changed(self) -> None:
        """Start again at once, unless play has begun."""
        game = self._seating.game
        if game.undone or not game.state.in_setup:
            button = "New game" if game.state.outcome is None else "Play again"
            self._panel.notice.say(f"Press “{button}” to play with this choice. The game on the table is unchanged.")
        else:
            self._panel.notice.clear()
            self.new_game()

    def _seat(self, seat: int, occupant: str) -> None:
        self._seating.seats[seat] = occupant
        self.bots.value = bots_html(self._seating.game.variant, self._seating.seats)
        self._on_seats()
