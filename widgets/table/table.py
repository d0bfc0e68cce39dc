"""A table on which people and bots play any game."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.core.bots import Bot, bot_name
from station.core.game import Game
from station.core.loading import load
from station.core.quiz import Quiz
from station.core.records import read_record
from station.core.registry import entry_of
from station.core.variant import Variant
from station.errors import RecordError
from station.formats.checking import validated
from widgets.frame.catch_up import CatchUp
from widgets.frame.files import Download, Upload
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.keeping.saved_view import Keeper, SavedView, checked
from widgets.frame.panel import row, show, styled
from widgets.games.registry import views_of
from widgets.table.drawers import Drawers
from widgets.table.face import TableFace
from widgets.table.move_bar import GUESS
from widgets.table.opening import open_plainly, played_by_hand, recorded_seats
from widgets.table.other_rules import OtherRules
from widgets.table.playing import PAUSES, TablePlay
from widgets.table.seating import Seating
from widgets.table.setup import Setup
from widgets.table.side import prompt_box, prompt_html
from widgets.table.snapshot import Snapshot
from widgets.table.winning import Winning

REPLAY = "Replay and save"  # The drawer with the slider over the game.
Seats = str | Bot | Sequence[str | Bot] | None


class Table(TablePlay, SavedView):
    """Play a variant, a preset or a game in progress: `Table("classic", seats=["person", "loner", "random"])`.

    `compact` leaves out the set-up, autoplay, the quiz and files. `odds=False` starts with the odds hidden, and
    on a compact table leaves them out. With `keep`, a name, the browser keeps the game through a reload, and the last
    few that it replaced. `on_discard(why, record, about)` is called with each game that is replaced.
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
        super().__init__(game if isinstance(game, Game) else Game(game, seed))
        self.seating.seat(seats)
        self._own = self.game.variant
        self._first_seats = list(self.seating.seats)
        self.asks_for_moves: Callable[[], bool] = lambda: True  # If not, it has no prompt, no buttons and no glow.
        self._listeners: list[Callable[[Game], object]] = []
        self._setup = None if compact else Setup(self, self.seating, self._start, self._carry_on)
        self._autosave = Autosave(keep, self._resume, filename="game.json") if keep else None
        self.on_discard: Callable[[str, str, str], object] | None = self._autosave.set_aside if self._autosave else None
        self.other_rules = OtherRules(self, self.seating, self._own if keep else None, self._start)
        self._build(odds)
        if self._setup:
            self._setup.start.on_click(lambda _: self.moves.bar.focus())  # On a small screen the board is far above.
        self._lay_out(compact, odds)
        self._is_kept, self._first_record = False, self.record
        self._snapshot = Snapshot(self.seating, self._first_record)
        self.load(self.game, self.seating.seats)

    def load(self, game: Game, seats: Seats = None, *, paused: bool = False) -> None:
        """Put a game on the table. Unless `seats` says otherwise, those at the table stay."""
        self._load(game, seats, paused, self.quizzing.quiz if game is self.game else Quiz())
        self._choose_proposed()

    def _load(self, game: Game, seats: Seats, paused: bool, quiz: Quiz) -> None:
        staying = self.seating.seats if game.variant.game == self.game.variant.game else []
        trial = Seating(game)
        trial.seat(seats)
        if seats is None:
            trial.seats = (staying + trial.seats[len(staying) :])[: game.variant.players]
        self.seating.game, self.seating.seats, self.quizzing.quiz = game, trial.seats, quiz
        if self._setup:
            self._setup.follow()
        self.pause() if paused else self._carry_on()

    def propose(self, variant: Variant, what: str) -> None:
        """Change to this "bag" or "design": at once, unless a person's game has begun. Then it is the next game's."""
        if variant != self.game.variant and not (self.begun and self._snapshot.with_people):
            self.load(Game(variant))
        self.other_rules.propose(variant, what)
        self._choose_proposed()

    def _choose_proposed(self) -> None:
        """Set the menus to the page's rules, whichever rules the game on the table has."""
        if self._setup and self.other_rules.proposed:
            self._setup.propose(self.other_rules.proposed)

    @property
    def begun(self) -> bool:
        return self._snapshot.begun

    @property
    def record(self) -> str:
        """The game's record, with who sits where, how the switches are set, which tools are out, and any quiz."""
        seats = [bot_name(each) for each in self.seating.seats]
        ticked = [name for name, switch in self._switches.items() if switch.value]
        more = self.quizzing.written() | ({"tools": self.drawers.opened} if self.drawers.opened else {})
        return self.game.to_json(seats=seats, switches=ticked, speed=self.speed.label, **more)

    def keep_with(self, keeper: Keeper) -> None:
        if self._is_kept:
            return super().keep_with(keeper)
        rules = self.game.variant  # The page may have been given a new bag since the game was saved.
        self._is_kept, self._first_record = True, self.record
        super().keep_with(keeper)
        self.on_discard = lambda why, record, about: self.keeper.set_aside(why, about)
        self.propose(rules, "bag")

    def restore(self, text: str | bytes | None) -> None:
        """Open a record, or with None the first game. If it is refused, the game on the table is untouched."""
        if not isinstance(text, bytes):
            text = self._first_record if text is None else checked(str, text)
        record = read_record(text, self.game.variant.house_rule or self._own.house_rule, if_needed=True)
        game = Game.from_record(record)
        quiz = validated(Quiz, record.extras.get("quiz", {}), RecordError, "In the record's quiz, {}")
        self._set_switches(record.extras, game)
        paused = bool(game.undone) or self.by_hand.value
        seats, trouble = recorded_seats(record, self.seating.seats, self._first_seats)
        self.notice.say(trouble, "warn")
        self._load(game, seats, paused, quiz)
        self._choose_proposed()

    def _set_switches(self, extras: dict[str, Any], game: Game) -> None:
        """As a record says, without acting on them. An old record does not list them."""
        with self.quietly():
            if isinstance(ticked := extras.get("switches"), list):
                for name, switch in self._switches.items():
                    switch.value = name in ticked
            elif extras.get("seats") and "by_hand" in self._switches:
                self.by_hand.value = played_by_hand(game)
            self.speed.value = PAUSES.get(str(extras.get("speed")), self.speed.value)
        self.seating.by_hand = self.by_hand.value
        self.drawers.pull_out(self.drawers.opened or str(extras.get("tools")))

    def _resume(self, text: str) -> None:
        """Open the game that the browser kept. A notebook's own rules may have been edited since it began."""
        self.restore(text)
        if self._own != load(entry_of(self._own).preset or self._own):
            self.other_rules.propose(self._own, "design")
            self._choose_proposed()

    def on_change(self, callback: Callable[[Game], object]) -> None:
        """Call `callback(game)` whenever the table has been redrawn."""
        self._listeners.append(callback)

    def act(self, action: str) -> None:
        """Do what a click asks: a move, "roll", "step", "again", "hold" and a colour, or "guess" and a percentage."""
        self.notice.clear()
        verb, _, word = action.partition(" ")
        if verb == "hold":
            self._face.hold(word)
        elif action == "again":
            chosen = self._setup.chosen if self._setup else self.other_rules.proposed or self.game.variant
            guesses = self.quizzing.quiz.guesses if self.quizzing.switch.value else []  # One game may ask very few.
            self._start(Game(chosen), Quiz(guesses=guesses))
        elif verb == GUESS:
            move = self.quizzing.guess(word)
            self._carry_on() if move == "roll" and self.by_hand.value else self._play(move)
        elif self.quizzing.holds_up(action):
            self._carry_on()
        else:
            self._play(action)

    # Building

    def _build(self, odds: bool) -> None:
        face = self._face = TableFace(self, self.act, self._redraw, odds)
        self.canvas, self.moves, self.prompt = face.canvas, face.moves, face.prompt
        self.story, self.text, self.odds, self.as_text = face.story, face.text, face.odds, face.as_text
        self.show_odds, self.counting, self.work_out = face.show_odds, face.counting, face.work_out
        self.heading = styled(ipw.VBox(), "sl-area-words")  # For a tour's or a lesson's words, above the prompt.
        self.winning = Winning(self, self.seating)
        self.download = Download("Download the game")
        for control in (self.speed, self.winning.switch):
            self.watch(control, lambda _: self._changed())

    def _lay_out(self, compact: bool, odds: bool) -> None:
        winning, link = self.winning, self._face.link
        self._switches = {"text": self.as_text}  # Those that show, by their names in a record.
        if odds or not compact:
            self._switches |= {"odds": self.show_odds, "counting": self.counting, "dots": self.work_out}
        chances = row(self.show_odds, self.counting, self.work_out)
        before_undo: list[ipw.Widget]
        tools: dict[str, list[ipw.Widget]]
        if self._setup:
            self._switches |= {"by_hand": self.by_hand, "winning": winning.switch, "quiz": self.quizzing.switch}
            self.upload = Upload(self, "Open a game", lambda _, data: open_plainly(self.restore, data), accept=".json")
            chances.children += (winning.switch,)
            before_undo = [self.quick]
            replay = [row(self.scrubber, self.autoplay, self.speed), row(self.as_text, self.download, self.upload)]
            tools = {
                "Players and rules": [self._setup],
                "Chances": [chances, row(self.quizzing.switch, self.by_hand, winning.ask, link)],
                REPLAY: replay,
            }
        else:
            tools = {"Chances": [chances, row(self.as_text, link)]} if odds else {}
            before_undo = [] if odds else [self.as_text]
        self.drawers = Drawers(self, tools, self._changed)
        show(self.drawers, bool(tools))
        self._aim = styled(ipw.HTML(), "sl-aim")
        more = [self.quizzing.card, winning.hint, winning.seats, winning.chart, self.text]
        history = styled(row(*filter(None, [self._autosave]), *before_undo, self.undo, self.redo), "sl-history")
        grid = self._face.grid(self.notice, [history, self._aim], more, [self.drawers], [self.heading])
        styled(self, "sl-table", *(["sl-compact"] if compact else []))
        self.arrange(self.other_rules, grid, CatchUp(self))

    # Changing the game

    def _start(self, game: Game, quiz: Quiz | None = None) -> None:
        if self.begun and self.on_discard:
            self.notice.say("The game that was here is under “Earlier work”.")
        self._load(game, None, False, quiz or Quiz())

    # Drawing

    def _redraw(self, animate: bool = False) -> None:
        seating, game, quizzing = self.seating, self.game, self.quizzing
        quizzing.follow()
        state, question, asking = game.state, quizzing.question, self.asks_for_moves()
        offered = seating.offered() if asking and not self._running else []
        self.work_out.disabled = quizzing.switch.value  # It would answer each question before it was asked.
        self.work_out.description = "Work out the dots" + (" (not in a quiz)" if self.work_out.disabled else "")
        odds, link = self.show_odds.value and not question, "odds" in self._switches and not question
        seconds = self._pause if self._running else 1  # An animation ends before the next step begins.
        seconds = seconds if animate and seconds > 0.2 else 0
        if question:  # Only the pawn that it is about glows.
            offered = [] if state.is_chance else [quizzing.move]
        self._face.show(seating, offered, seating.people if asking else [], seconds, odds, link)
        if question:
            words = f"What is the chance that {question.event}?"
            self.prompt.value = prompt_box(game, words, escape(question.clue), look="quizzing")
            self._face.offer({GUESS: "Guess"}, f"{words} {question.clue}")
        else:
            self.prompt.value = prompt_html(seating, offered, self._running)
            self._face.offer(self._besides(offered), state.prompt())
        show(self.prompt, asking or state.outcome is not None)
        show(self.moves, asking)
        show(self.work_out, self.show_odds.value and seating.look.hides_dots(state))
        show(self.quick, state.in_setup)
        self.undo.disabled, self.redo.disabled = not game.cursor, not game.undone
        self.scrubber.place = (game.cursor, game.cursor + len(game.undone))
        self.other_rules.follow()
        self.winning.follow()
        self.winning.ask.disabled |= question is not None
        self._changed()

    def _besides(self, offered: list[str]) -> dict[str, str]:
        """What is on offer when no person has a move to make."""
        if self.game.state.outcome is not None:
            return {"again": "Play again"}
        has_a_move = offered and (self.seating.people or self.by_hand.value)
        return {} if has_a_move or self._running else {"step": "Next step"}

    def _changed(self) -> None:
        before, now = self._snapshot, Snapshot(self.seating, self.record)
        self._snapshot = now
        aim = views_of(now.game.variant).aim if self._setup and not now.begun else ""
        self._aim.value = aim and f"<p><b>Your aim:</b> {aim}</p>"
        show(self._aim, bool(aim))
        if self.on_discard and (why := before.lost_in(now)):
            self.on_discard(why, before.record, before.about)
        if self._setup:
            self.download.offer(f"{now.game.variant.game}-{now.game.seed}.json", now.record)
        if self._autosave:
            self._autosave.save(now.record, now.about)
        self.keeper.store(now.record)
        for listener in self._listeners:
            listener(now.game)
