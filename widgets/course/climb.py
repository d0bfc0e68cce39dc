"""A student's bot against a lesson's ladder of built-in bots."""

from collections.abc import Iterable
from html import escape
from traceback import format_exception
from typing import Any

import ipywidgets as ipw

from station.analysis import Comparison, compare
from station.core.bots import Bot, bot_name
from station.course.rungs import rung_name
from station.errors import BotError, StationError
from widgets.course.study import Playing
from widgets.frame import markup
from widgets.lesson.lesson import Lesson

_SAYS = {"higher": "✓ Beaten", "lower": "✗ Not beaten"}


class Climb(Playing):
    """Plays `bot`, and then each rung until one is not beaten. A rung that is beaten goes into the hand-in.

    `tests` has the last climb's comparison with each rung that it reached.
    """

    def __init__(self, bot: Bot, lesson: Lesson) -> None:
        super().__init__(None)
        if not lesson.plan.ladder:
            raise StationError("This lesson has no ladder of bots.")
        if not callable(bot):
            raise StationError("Give your own function, with no quotes or brackets: Climb(my_bot, lesson).")
        self._bot, self._lesson, self._ladder = bot, lesson, lesson.plan.ladder
        self.tests: dict[str, Comparison] = {}
        self.lay_out(self.button("Climb the ladder", self.run, primary=True))

    def run(self) -> None:
        self.tests = {}
        self.found.fill()
        self.launch(self._climb)

    async def _climb(self) -> Iterable[Any]:
        ladder = self._ladder
        try:
            mine = await self.play(ladder.rules, 0, 1, **ladder.settings(self._bot))
        except BotError as error:
            return [_trouble(error)]
        tests = {}
        for rung in ladder.rungs:
            tests[rung] = compare(await self.play(ladder.rules, 0, 1, **ladder.settings(rung)), mine, seat=0)
            if tests[rung].verdict != "higher":
                break
        self.tests = tests
        beaten = [rung for rung, test in tests.items() if test.verdict == "higher"]
        for rung in beaten:
            self._lesson.passed(rung_name(rung))
        head = ["Rung", "It escapes", "Your lead, in points", "95% interval", "Verdict"]
        return [
            f"`{bot_name(self._bot)}` escaped in {mine.rate(seat=0)} of its games, "
            f"and beat **{len(beaten)} of {len(ladder.rungs)}** bots.",
            ipw.HTML(markup.table(head, [self._row(number, rung) for number, rung in enumerate(ladder.rungs, 1)])),
        ]

    def _row(self, number: int, rung: str) -> list[str]:
        name = f"{number}. {escape(rung)}"
        if not (test := self.tests.get(rung)):
            return [name, "", "", "", '<span class="sl-muted">Not reached</span>']
        gap, says = test.difference, _SAYS.get(test.verdict or "", "? Too close to call")
        interval = f"{test.format(gap.low)} to {test.format(gap.high)}"
        return [name, test.a.format(test.a.value), test.format(gap.value), interval, f"<b>{says}</b>"]


def _trouble(error: BotError) -> ipw.HTML:
    """What went wrong and in which position, after the traceback from the bot's own first line."""
    said, _, position = str(error).partition("\n")
    cause = error.__cause__
    own = cause.__traceback__.tb_next if cause and cause.__traceback__ else None
    trace = "".join(format_exception(type(cause), cause, own)) + "\n" if cause else ""
    return ipw.HTML(
        f'<div role="alert" class="sl-note sl-bad">{escape(said)}</div>'
        f'<pre class="sl-trace">{escape(trace + position)}</pre>'
    )
