"""What stands beside the board: whose turn it is, the moves as buttons, and the log."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import ipywidgets as ipw

from station.core.bots import bot_name
from station.core.protocol import Move
from station.words import player
from widgets.frame import theme
from widgets.frame.panel import Panel, show, styled
from widgets.table.seating import PERSON, Seating

LOG_STEPS = 60  # The log shows this many steps; the scrubber reaches the rest.


def badge(seat: int) -> str:
    return f'<span class="sl-badge" style="background:{theme.SEATS[seat]}">{seat + 1}</span>'


def prompt_html(seating: Seating, offered: Sequence[str], running: bool) -> str:
    state = seating.game.state
    seat = seating.look.drawer(state) if state.to_move is None else state.to_move
    if state.outcome is not None:
        tip = " ".join(f"<span>{badge(seat)}{word}</span>" for seat, word in enumerate(state.outcome))
    elif offered:
        verbs = {Move(move).verb for move in offered}
        tip = " ".join(tip for verb, tip in seating.look.tips.items() if verb in verbs)
    elif not running:
        tip = "Paused. Press “Next step” to go on."
    elif seat is not None and seating.seats[seat] != PERSON:
        tip = f"{player(seat)} is the bot “{escape(bot_name(seating.seats[seat]))}”."
    else:
        tip = "Autoplay is on." if seating.autoplay else "This step needs no click."
    return (
        f'<div class="sl-prompt{" sl-over" if state.outcome else ""}" role="status" data-step="{seating.game.cursor}" '
        f'aria-busy="{str(running).lower()}">'
        f"<h3>{'' if seat is None else badge(seat)}{escape(state.prompt())}</h3><p>{tip}</p></div>"
    )


def log_html(seating: Seating) -> str:
    """The newest step first."""
    steps = [state.events for state in seating.game.states[-LOG_STEPS:] if state.events]
    lines = "".join(f"<li>{escape(' '.join(map(str, events)))}</li>" for events in reversed(steps))
    return f'<ul class="sl-log" tabindex="0" aria-label="What has happened, newest first">{lines}</ul>' if lines else ""


class MoveButtons(ipw.HBox):
    """A button for each thing that can be done. Buttons are reused, so the keyboard keeps its place."""

    def __init__(self, panel: Panel, on_action: Callable[[str], object]) -> None:
        super().__init__()
        styled(self, "sl-row", "sl-moves")
        self._panel, self._on_action = panel, on_action
        self._actions: list[str] = []
        self.focus_after: Callable[[], ipw.Widget] = lambda: self.children[0]  # Where the keyboard goes after a press.

    def offer(self, labels: dict[str, str]) -> None:
        """Show one button for each action, with its label."""
        self._actions = list(labels)
        missing = range(len(self.children), len(labels))
        self.children += tuple(self._panel.button("", partial(self._press, index)) for index in missing)
        for index, button in enumerate(self.children):
            if index < len(labels):
                button.description = labels[self._actions[index]]
            show(button, index < len(labels))

    def _press(self, index: int) -> None:
        if index < len(self._actions):  # A second click can arrive after the buttons have changed.
            self._on_action(self._actions[index])
            self.focus_after().focus()


def move_label(move: str) -> str:
    """A move as a button says it: "Place red in B2"."""
    verb, args = Move(move).verb, Move(move).args
    joiner = {"start": ["in"], "flee": ["to"], "move": ["to"], "push": ["spill to"]}.get(verb, [])
    return " ".join([verb.capitalize(), *joiner, " in ".join(args)]).strip()
