"""A race on two dice, against a bot or a classmate, with a tally of the moves and the wins."""

import random
from collections import Counter
from fractions import Fraction
from typing import Annotated, Any, Literal

import ipywidgets as ipw
from pydantic import Field

from station.chance.item_pictures import die
from station.course.dice_race import SIDES, RaceRules, Roll, difference
from station.course.stamps import stamp
from station.drawing import pieces
from station.drawing.form import button
from station.drawing.scene import svg_of
from station.errors import StationError
from widgets.frame.controls import Controls
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import Panel, styled
from widgets.views.trials.by_hand import Tallies

MOVES, WINS = "Moves", "Wins"
WAYS = {"Blue": "I am Blue", "Pink": "I am Pink", "both": "With a classmate"}
Face = Annotated[int, Field(ge=1, le=6)]
Saved = tuple[Tallies, Literal["Blue", "Pink", "both"], list[tuple[Face, Face]]]


class DiceRace(SavedView):
    """The sides take turns to roll. `way` is the side that the student plays against a bot, or "both"."""

    def __init__(self, rules: RaceRules, seed: int | None = None) -> None:
        super().__init__("course/race")
        self.rules, self._rng = rules, random.Random(seed)
        self.stamps = [stamp(rules.blue, rules.steps)]
        self.controls = Controls(self, self._act)
        self.arrange(styled(self.controls, "sl-race-holder"))
        self.restore(None)

    @property
    def winner(self) -> str | None:
        return self.rules.winner(self.rolls)

    def restore(self, data: Any) -> None:
        tallies, way, rolls = checked(Saved, [{}, SIDES[0], []] if data is None else checked(list, data)[:3])
        if self.rules.winner(rolls[:-1]):
            raise StationError("Its race goes on past the finish.")
        self.tallies = {name: Counter(tallies.get(name, {})) for name in (MOVES, WINS)}
        self.way: str = way
        self.rolls: list[Roll] = list(rolls)
        self._show()

    def roll(self) -> None:
        """The student's roll, and then the bot's, if there is a bot."""
        self._roll(1 if self.way == "both" else 2)

    def finish(self) -> None:
        """Roll to the end of this race, or of a new one if this is over."""
        if self.winner:
            self.rolls = []
        self._roll(self.rules.longest)

    def _act(self, action: str, _: Any) -> None:
        if action == "roll":
            return self.roll()
        if action == "finish":
            return self._roll(self.rules.longest)
        if self.rolls and not self.winner:  # Nobody changes sides in the middle of a race.
            return None
        self.way, self.rolls = action if action in WAYS else self.way, []
        return self._roll(0)

    def _roll(self, most: int) -> None:
        before = len(self.rolls)
        while not self.winner and len(self.rolls) < before + most:
            self.rolls.append(roll := (self._rng.randint(1, 6), self._rng.randint(1, 6)))
            self.tallies[MOVES][self.rules.mover(roll)] += 1
            if self.winner:
                self.tallies[WINS][self.winner] += 1
        self._show()
        tallies = {name: dict(tally) for name, tally in self.tallies.items()}
        self.keeper.store([tallies, self.way, list(map(list, self.rolls)), {"task": self.stamps[0]}])

    def _player(self, side: str) -> str:
        return side if self.way == "both" else "You" if side == self.way else "The bot"

    def _show(self) -> None:
        over, rollers = bool(self.winner), sorted(SIDES, key=lambda side: side != self.way)
        ways = "".join(
            button(way, words, on=way == self.way, enabled=over or not self.rolls) for way, words in WAYS.items()
        )
        turn = f"{rollers[len(self.rolls) % 2]} rolls next." if self.way == "both" else "Your roll."
        if self.winner:
            turn = f"★ {self.winner} wins, after {len(self.rolls)} rolls!"
        wins = " ".join(f"<span>{side} <b>{self.tallies[WINS][side]}</b></span>" for side in SIDES)
        players = {side: "" if self.way == "both" else self._player(side).lower() for side in SIDES}
        lanes = "".join(_lane(self.rules, side, self.rolls, players[side]) for side in SIDES)
        throws = "".join(_throw(self.rules, self._player(rollers[at]), self.rolls[at::2], at) for at in (0, 1))
        self.controls.html = (
            f'<div class="sl-race{" sl-with-bot" if self.way != "both" else ""}">'
            f'<div class="sl-ways" role="group" aria-label="Who plays">{ways}</div>'
            f'<div class="sl-lanes">{lanes}</div>'
            f'<div class="sl-throws" role="status">{throws}'
            f'<p class="{"sl-won" if over else ""}">{turn}</p></div><div class="sl-race-buttons">'
            + button("roll", "Roll the dice", enabled=not over, look="mod-primary sl-repeatable")
            + button("again", "Race again", enabled=over, look="mod-primary" if over else "")
            + button("finish", "Roll to the end", enabled=not over)
            + f'</div><p class="sl-wins">Races won: {wins}</p></div>'
        )


class RaceStart(Panel):
    """The two sides on the starting line, and two rolls as examples: one that moves each."""

    def __init__(self, rules: RaceRules) -> None:
        super().__init__("course/race")
        lanes = "".join(_lane(rules, side, []) for side in SIDES)
        throws = "".join(_throw(rules, "", [(6, 6 - rules.results(side)[1])]) for side in SIDES)
        html = f'<div class="sl-start"><div class="sl-lanes">{lanes}</div><div class="sl-throws">{throws}</div></div>'
        self.arrange(styled(ipw.HTML(html), "sl-race-holder"))


class HundredRaces(Panel):
    """A dot for each of 100 races, with the side that is expected to lead it."""

    def __init__(self, blue_leads: Fraction) -> None:
        super().__init__("course/race")
        blues, crowds = round(100 * blue_leads), []
        for side, count in zip(SIDES, (blues, 100 - blues), strict=True):
            words = f"<p><strong>{side}</strong> leads in about <b>{count}</b></p>"
            crowds.append(f'<div class="sl-lane sl-{side.lower()}">{words}<span>{"<u></u>" * count}</span></div>')
        self.arrange(ipw.HTML(f'<div class="sl-lanes sl-crowds">{"".join(crowds)}</div>'))


def _lane(rules: RaceRules, side: str, rolls: list[Roll], player: str = "") -> str:
    steps, place = rules.steps, rules.places(rolls)[side]
    name = f"{side} ({player})" if player else side
    results = " ".join(f"<b>{each}</b>" for each in rules.results(side))
    boards = "".join(f'<i class="{"sl-passed" if step <= place else ""}"></i>' for step in range(steps + 1))
    pawn = svg_of(pieces.pawn(SIDES.index(side), (20, 20), 17))
    return (
        f'<div class="sl-lane sl-{side.lower()}"><p><strong>{name}</strong> <span>moves on {results}</span> '
        f'<span>{place} of {steps}</span></p><div aria-hidden="true" style="--place:{place};--boards:{steps + 1}">'
        f'{boards}<svg viewBox="0 0 40 40" translate="no">{pawn}</svg></div></div>'
    )


def _throw(rules: RaceRules, player: str, rolls: list[Roll], turn: int = 0) -> str:
    """The latest of a player's rolls. Its key changes with each roll, so that the dice tumble again."""
    dice, told = '<i class="sl-no-die"></i>' * 2, ""
    if rolls:
        roll = rolls[-1]
        dice = "".join(map(die, roll))
        told = f'<span translate="no">{max(roll)} − {min(roll)} = <b>{difference(roll)}</b></span>'
        told += f" <span>{rules.mover(roll)} moves</span>"
    about = f"<p><small>{player}</small> {told}</p>"
    return f'<div class="sl-throw" data-key="{turn} {len(rolls)}"><div>{dice}</div>{about}</div>'
