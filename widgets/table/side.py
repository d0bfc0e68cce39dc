"""The words beside the board: whose turn it is, the log, the names of moves, and the way to the Ask page."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from html import escape
from typing import Any

from station.ask.starts import question_about
from station.core.bots import about_bot, bot_name
from station.core.game import Game
from station.core.protocol import LogEntry, Move, Position
from station.drawing import palette
from station.pages import ASK
from station.words import player
from widgets.frame.host import host
from widgets.table.seating import PERSON, Seating

LOG_STEPS = 60  # The log shows this many steps; the scrubber reaches the rest.


def badge(seat: int) -> str:
    return f'<span class="sl-badge" style="background:{palette.SEATS[seat]}">{seat + 1}</span>'


def tips(seating: Seating, offered: Sequence[str]) -> str:
    """How to make these moves on the board. A tip is for a verb or a pattern. A verb gets the first that fits."""
    found: dict[str, str] = {}
    for pattern, tip in seating.look.tips.items():
        if any(Move(move).verb == pattern or fnmatchcase(move, pattern) for move in offered):
            found.setdefault(Move(pattern).verb, tip)
    return " ".join(found.values())


def results_of(position: Position) -> list[str]:
    """How a game ended for each seat. Where all must win together, the winning word may not be enough."""
    return [
        f"{word}, but did not win" if word == position.WIN and seat not in position.winners else word
        for seat, word in enumerate(position.outcome or ())
    ]


def prompt_box(game: Game, title: str, tip: str, seat: int | None = None, *, look: str = "", busy: bool = False) -> str:
    """What happens next. The title is text, and the tip is HTML. The look is "quizzing" or "yours", if it has one."""
    look = "over" if game.state.outcome else look
    classes = f"sl-prompt sl-{look}" if look else "sl-prompt"
    return (
        f'<div class="{classes}" role="status" data-step="{game.cursor}" aria-busy="{str(busy).lower()}">'
        f"<h3>{'' if seat is None else badge(seat)}{escape(title)}</h3><p>{tip}</p></div>"
    )


def prompt_html(seating: Seating, offered: Sequence[str], running: bool) -> str:
    state = seating.game.state
    seat = seating.look.drawer(state) if state.to_move is None else state.to_move
    if state.outcome is not None:
        tip = " ".join(f"<span>{badge(seat)}{word}</span>" for seat, word in enumerate(results_of(state)))
    elif offered and (PERSON in seating.seats or seating.by_hand):
        tip = tips(seating, offered)
    elif not running:
        tip = "Paused. Press “Next step” to go on."
    elif seat is not None and seating.seats[seat] != PERSON:
        bot = seating.seats[seat]
        tip = escape(f"{player(seat)} is the bot “{bot_name(bot)}”. {about_bot(state.variant, bot)}")
    else:
        tip = "Autoplay is on." if seating.autoplay else "This step needs no click."
    return prompt_box(seating.game, state.prompt(), tip, seat, busy=running)


def log_html(seating: Seating) -> str:
    """The newest step first. It is "" until something has happened."""
    steps = [state.events for state in seating.game.states[-LOG_STEPS:] if state.events]
    lines = "".join(f"<li>{' '.join(map(_entry_html, events))}</li>" for events in reversed(steps))
    return lines and f'<ul class="sl-log" tabindex="0" aria-label="What has happened, newest first">{lines}</ul>'


def _entry_html(entry: LogEntry) -> str:
    """What a card did stands out. That begins with the card's name, unlike the work of a kind called "card"."""
    is_a_cards = entry.rule == "Card" and entry.text.startswith("“")
    return f"<mark>{escape(entry.text)}</mark>" if is_a_cards else escape(entry.text)


def move_label(move: str) -> str:
    """A move as the menu says it: "Place red in B2"."""
    verb, args = Move(move).verb, Move(move).args
    if verb == "push" and args[1:]:
        return f"Push {' to '.join(args)}"
    joiner = {"start": ["in"], "flee": ["to"], "move": ["to"], "push": ["spill to"]}.get(verb, [])
    return " ".join([verb.capitalize(), *joiner, " in ".join(args)]).strip()


def ask_link(view: Any) -> str:
    """A link that opens a question about this position beside the table, or "" if there is none to ask."""
    question = question_about(view) if host().offers(ASK) and view.outcome is None else None
    if question is None:
        return ""
    address = escape(host().href(ASK, q=question.to_code()))
    return f'<a class="sl-ask-link" href="{address}" target="station-ask">Ask about this position</a>'
