"""A table on which people and bots play any game."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as ipw

from station.analysis.runners import runner
from station.core.bots import Bot, bot_name, find_bot
from station.core.game import Game
from station.core.records import read_record
from station.core.variant import Variant
from station.errors import BotError, IllegalMoveError, StationError
from station.words import player
from widgets.frame.autosave import Autosave
from widgets.frame.canvas import SceneCanvas
from widgets.frame.catch_up import CatchUp
from widgets.frame.files import Download, Upload
from widgets.frame.host import host
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.table.scrubber import Scrubber
from widgets.table.seating import PERSON, Seating
from widgets.table.setup import Setup
from widgets.table.side import MoveButtons, log_html, move_label, prompt_html
from widgets.table.snapshot import Snapshot, played_by_hand
from widgets.table.winning import Winning

PAUSES = {"slow": 1.5, "steady": 0.7, "brisk": 0.3, "fast": 0.06}  # Seconds between automatic steps.
Seats = str | Bot | Sequence[str | Bot] | None


class Table(Panel):
    """Play a variant, a preset or a game in progress: `Table("classic", seats=["person", "loner", "random"])`.

    `compact` leaves out the set-up strip, autoplay and files. `odds=False` starts with the odds hidden, and on a
    compact table leaves them out. With `keep`, a name, the browser keeps the game through a reload, and the last few
    that it replaced. `on_discard(why, record, about)` is called with each game that is replaced.
    """

    def __init__(
        self,
        game: Game | Variant | str = "classic",
        seats: Seats = None,
        *,
        seed: int | None = None,
        compact: bool = False,
        odds: bool = True,
        keep: str = "",
    ) -> None:
        super().__init__("table")
        self.seating = Seating(game if isinstance(game, Game) else Game(game, seed))
        self.seating.seat(seats)
        self.asks_for_moves: Callable[[], bool] = lambda: True  # If not, it has no prompt, no buttons and no glow.
        self._held = ""  # A counter that the user has picked up.
        self._running = False  # Is the table taking steps by itself?
        self._listeners: list[Callable[[Game], object]] = []
        self._setup = None if compact else Setup(self, self.seating, self._start, self._carry_on)
        self._autosave = Autosave(keep, self.restore, filename="game.json") if keep else None
        self.on_discard: Callable[[str, str, str], object] | None = self._autosave.set_aside if self._autosave else None
        self._own_game = self.game.variant if keep else None  # A page's table offers the way back to this.
        self._proposed: Variant | None = None
        self._what = ""
        self._build(odds)
        self._lay_out(compact, odds)
        self._snapshot = Snapshot(self.seating, self.record)
        self.load(self.game, self.seating.seats)

    @property
    def game(self) -> Game:
        return self.seating.game

    sitting = property(lambda self: self.seating)  # Its released name.

    def load(self, game: Game, seats: Seats = None, *, paused: bool = False) -> None:
        """Put a game on the table. Unless `seats` says otherwise, those at the table stay."""
        staying = self.seating.seats if game.variant.game == self.game.variant.game else []
        trial = Seating(game)
        trial.seat(seats)
        if seats is None:
            trial.seats = (staying + trial.seats[len(staying) :])[: game.variant.players]
        self.seating.game, self.seating.seats = game, trial.seats
        if self._setup:
            self._setup.follow()
        self.pause() if paused else self._carry_on()

    def propose(self, variant: Variant, what: str) -> None:
        """Change to this "bag" or "design": at once, unless a person's game has begun. Then a button offers it."""
        self._proposed = variant
        self._what = what
        if variant != self.game.variant and not (self.begun and self._snapshot.with_people):
            self.load(Game(variant))
        self._show_other_rules()

    @property
    def begun(self) -> bool:
        return self._snapshot.begun

    @property
    def record(self) -> str:
        """The game's record, with who sits where and how the switches are set."""
        return self.game.to_json(
            seats=[bot_name(each) for each in self.seating.seats],
            switches=[name for name, switch in self._switches.items() if switch.value],
            speed=self.speed.label,
        )

    def restore(self, text: str | bytes) -> None:
        """Open a record. If it is refused, the game on the table is untouched."""
        record = read_record(text, self.game.variant.house_rule, if_needed=True)
        game = Game.from_record(record)
        seats, switches, speed = map(record.extras.get, ("seats", "switches", "speed"))
        with self.quietly():
            if isinstance(switches, list):
                for name, switch in self._switches.items():
                    switch.value = name in switches
            elif seats and "by_hand" in self._switches:  # From a table that did not write its switches down.
                self.by_hand.value = played_by_hand(game)
            self.speed.value = PAUSES.get(str(speed), self.speed.value)
        self.seating.by_hand = self.by_hand.value
        paused = bool(game.undone) or self.by_hand.value
        with suppress(BotError):  # Seats that name no bot here are filled as usual.
            if isinstance(seats, list):
                self.load(game, seats, paused=paused)
                return
        self.load(game, paused=paused)

    def on_change(self, callback: Callable[[Game], object]) -> None:
        """Call `callback(game)` whenever the table has been redrawn."""
        self._listeners.append(callback)

    def act(self, action: str) -> None:
        """Do what a click asks: a move, "roll", "step", "again", or "hold" and a colour."""
        self.notice.clear()
        state = self.game.state
        if action.startswith("hold "):
            colour = action.removeprefix("hold ")
            self._held = "" if colour == self._held and not state.hand else colour
            self._redraw()
            return
        if action == "again":
            self._start(Game(self.game.variant))
            return
        if action == "roll" and not state.is_chance:
            self.game.roll()  # The engine refuses it, in this game's words.
        if action in ("roll", "step") and state.is_chance and self.by_hand.value and len(state.legal_moves()) > 1:
            raise StationError("“Chance by hand” is on, so nothing is drawn at random. Pick what came up.")
        if action in ("roll", "step"):
            self.seating.step()
        elif state.to_move is not None and self.seating.seats[state.to_move] != PERSON:
            raise IllegalMoveError(f"It is {player(state.to_move)}'s choice, and a bot has that seat.", "Turns")
        else:
            self.game.play(action)
        self._carry_on(animate=True)

    def pause(self, animate: bool = False) -> None:
        """Show the game as it is, and take no step until asked."""
        self.stop("play")
        self._running, self._held = False, ""
        self.seating.autoplay = False
        with self.quietly():
            self.autoplay.value = False
        self._redraw(animate)

    # Building

    def _build(self, odds: bool) -> None:
        self.canvas = SceneCanvas(self, self.act)
        self.heading = ipw.VBox()  # For a tour's or a lesson's words, above the prompt.
        self.prompt, self.story, self.text = ipw.HTML(), ipw.HTML(), ipw.HTML()
        self.odds = styled(ipw.HTML(), "sl-odds")
        self.moves = MoveButtons(self, self.act)
        self.undo = self.button("Undo", lambda: self._travel(self.seating.undo))
        self.redo = self.button("Redo", self._redo)
        self.quick = self.button("Quick set-up", self._quick_setup, primary=True)
        self.scrubber = Scrubber(self, self._scrub)
        self.autoplay = self.watch(ipw.ToggleButton(description="Autoplay"), self._autoplay)
        self.speed = ipw.Dropdown(description="Speed", options=PAUSES, value=PAUSES["steady"])
        self.by_hand = self._switch("Chance by hand", False, self._by_hand)
        self.show_odds = self._switch("Odds", odds, self._redraw)
        self.counting = self._switch("Counting", False, self._redraw)
        self.work_out = self._switch("Work out the dots", False, self._redraw)
        self.as_text = self._switch("Position as text", False, self._redraw)
        self.winning = Winning(self, self.seating)
        self.download = Download("Download the game")
        self.other_rules, self.change_rules = Notice(), self.button("", self._change_rules, primary=True)
        self._other_rules = styled(row(self.other_rules, self.change_rules), "sl-other-rules")
        for control in (self.speed, self.winning.switch):
            self.watch(control, lambda _: self._changed())

    def _switch(self, label: str, value: bool, action: Callable[[], object]) -> Any:
        return self.watch(ipw.Checkbox(value, description=label, indent=False), lambda _: action())

    def _lay_out(self, compact: bool, odds: bool) -> None:
        self._switches = {"text": self.as_text}  # Those that show, by their names in a record.
        if odds or not compact:
            self._switches |= {"odds": self.show_odds, "counting": self.counting, "dots": self.work_out}
        if compact:
            under = [row(self.undo, self.redo, self.as_text)]
            switches = [row(self.show_odds, self.counting, self.work_out)] if odds else []
        else:
            self._switches |= {"by_hand": self.by_hand, "winning": self.winning.switch}
            self.upload = Upload(self, "Open a game", lambda _, data: self.restore(data), accept=".json")
            under = [
                row(self.undo, self.redo, self.scrubber, self.autoplay, self.speed),
                row(self.by_hand, self.as_text),
                row(self.download, self.upload, *filter(None, [self._autosave])),
            ]
            asked_for = [self.show_odds, self.counting, self.work_out, self.winning.switch, self.winning.ask]
            switches = [row(*asked_for, self.quick)]
        now = ipw.VBox([self.prompt, styled(self.notice, "sl-refusal"), self.moves])
        rest = ipw.VBox([*switches, self.winning.hint, self.winning.seats, self.odds, self.story])
        below = ipw.VBox([*under, self.text, self.winning.chart])
        for name, part in {
            "words": self.heading,
            "board": self.canvas,
            "now": now,
            "under": below,
            "rest": rest,
        }.items():
            part.add_class(f"sl-area-{name}")
        grid = ipw.Box([ipw.VBox([self.canvas, below]), ipw.VBox([self.heading, now, rest])])
        styled(self, "sl-table", *(["sl-compact"] if compact else []))
        self.arrange(self._other_rules, *filter(None, [self._setup]), styled(grid, "sl-grid"), CatchUp(self))

    # Playing

    def _carry_on(self, animate: bool = False) -> None:
        """Show the game, then take any steps that need no click."""
        self.stop("play")
        self._running, self._held = self.seating.goes_on(), ""
        self._redraw(animate)
        if self._running:
            self.start("play", self._play_on)

    async def _play_on(self) -> None:
        try:
            while self.seating.goes_on() and host().is_open():
                pause = self.speed.value / (2.5 if self.game.state.in_setup else 1)
                await self.wait(pause)
                await self._take_step()
                self._running = self.seating.goes_on()
                self._redraw(animate=pause > 0.2)
        except Exception:
            self.pause()
            raise
        if self._running or self.game.state.outcome is not None:
            self.pause()

    async def _take_step(self) -> None:
        game, seat = self.game, self.game.state.to_move
        if seat is None:
            self.seating.step()
        else:
            bot = find_bot(game.variant, self.seating.bots[seat])
            game.play(await runner().think(bot, game.state, game.seed))

    async def wait(self, seconds: float) -> None:
        """The pause before an automatic step."""
        await asyncio.sleep(seconds)

    def _travel(self, go: Callable[[], object]) -> None:
        go()
        self.pause()

    def _redo(self) -> None:
        self.seating.redo()
        self.pause() if self.game.undone or PERSON not in self.seating.seats else self._carry_on()

    def _scrub(self, step: int) -> None:
        self._travel(lambda: self.game.go_to(step))

    def _autoplay(self, on: bool) -> None:
        self.seating.autoplay = on
        self._carry_on()

    def _by_hand(self) -> None:
        self.seating.by_hand = self.by_hand.value
        self._carry_on()

    def _quick_setup(self) -> None:
        while self.game.state.in_setup:
            self.seating.step()
        self._carry_on()

    def _start(self, game: Game) -> None:
        if self.begun and self.on_discard:
            self.notice.say("The game that was here is under “Earlier work”.")
        self.load(game)

    def _change_rules(self) -> None:
        if variant := self._rules_on_offer:
            self._start(Game(variant))

    @property
    def _rules_on_offer(self) -> Variant | None:
        """Other rules than the game's, if the page has asked for them or belongs to the other game."""
        variant = self.game.variant
        if self._own_game and self._own_game.game != variant.game:
            return self._own_game
        return self._proposed if self._proposed != variant else None

    # Drawing

    def _redraw(self, animate: bool = False) -> None:
        seating, game = self.seating, self.game
        view = game.state.view(0)  # All seats know the same in these games.
        asking = self.asks_for_moves()
        offered = seating.offered() if asking and not self._running else []
        show(self.prompt, asking or view.outcome is not None)
        show(self.moves, asking)
        self.canvas.show(seating.look.paint(view, offered, self._held), animate)
        self.prompt.value = prompt_html(seating, offered, self._running)
        labels = {move: seating.look.roll if move == "roll" else move_label(move) for move in offered}
        self.moves.offer(labels or ({"again": "Play again"} if view.outcome else {"step": "Next step"}))
        wanted = self.show_odds.value and view.outcome is None
        odds = (self.work_out.value and seating.look.worked_out) or seating.look.odds
        self.odds.value = odds(view, self.counting.value) if wanted else ""
        show(self.work_out, self.show_odds.value and seating.look.hides_dots(view))
        self.story.value = log_html(seating)
        self.text.value = f'<pre class="sl-position">{escape(str(view))}</pre>' if self.as_text.value else ""
        self.undo.disabled, self.redo.disabled = not game.cursor, not game.undone
        show(self.quick, game.state.in_setup)
        self.scrubber.place = (game.cursor, game.cursor + len(game.undone))
        self._show_other_rules()
        self.winning.follow()
        self._changed()

    def _show_other_rules(self) -> None:
        wanted, variant = self._rules_on_offer, self.game.variant
        show(self._other_rules, wanted is not None)
        if wanted is not None and wanted.game != variant.game:
            self.other_rules.say(f"This is a game of {variant.TITLE}, not of {wanted.TITLE}.", "warn")
            self.change_rules.description = f"Play {wanted.TITLE}"
        elif wanted is not None:
            self.other_rules.say(f"This game was begun with another {self._what}, and keeps it.", "warn")
            self.change_rules.description = f"Start a game with the present {self._what}"

    def _changed(self) -> None:
        before, now = self._snapshot, Snapshot(self.seating, self.record)
        self._snapshot = now
        if self.on_discard and (why := before.lost_in(now)):
            self.on_discard(why, before.record, before.about)
        if self._setup:
            self.download.offer(f"{now.game.variant.game}-{now.game.seed}.json", now.record)
        if self._autosave:
            self._autosave.save(now.record, now.about)
        for listener in self._listeners:
            listener(now.game)
