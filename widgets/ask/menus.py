"""All the menus that build a question. They are written afresh from the question after every change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from station.ask.gallery import gallery
from station.ask.question import DraftQuestion
from station.ask.repeats import Repeat
from station.ask.sources import DrawSource, preset_bags
from station.ask.stages import MOST_STAGES
from station.ask.starts import first_questions
from station.errors import StationError
from widgets.ask import edits
from widgets.ask.asking_menus import USUAL_TIMES, asked_menus, given_menus, repeat_menus
from widgets.ask.edits import QuestionEdit
from widgets.ask.kept_games import KeptGames
from widgets.ask.kit import Kit, MenuState, Refusal, line
from widgets.ask.prize_menus import prize_menus
from widgets.ask.source_menus import CHANGE
from widgets.ask.stage_menus import SOURCES, StageMenus
from widgets.frame.controls import Controls
from widgets.frame.panel import Panel

READY = "Ready problems…"
EVERYDAY = ("bag", "dice", "coins", "spinner", "cards")  # Each has a button. The other sources are in a menu.


class QuestionMenus(Controls):
    """`on_change(question, remark)` gets whatever they say after each change, even if it cannot be asked yet.

    Their page must also show `kept`.
    """

    def __init__(self, panel: Panel, on_change: Callable[[DraftQuestion, str], object]) -> None:
        super().__init__(panel, self._act)
        self.add_class("sl-menus")
        self._on_change, self._state = on_change, MenuState()
        self._latest: dict[str, DraftQuestion] = dict(first_questions())  # With one stage, for each kind of source.
        self._games: dict[str, DrawSource] = {}
        self.kept = KeptGames()
        self.kept.observe(panel.guard(self._take_games), "records")

    def display(self, question: DraftQuestion, revealed: bool) -> None:
        """Unless it is `revealed`, they fill in no figure."""
        self._question = DraftQuestion(**question.fields)  # So that it may be changed into one that is unfinished.
        self._state.revealed, self._state.refusal = revealed, None
        if len(question.stages) == 1:
            self._latest[question.stages[0].source.kind] = question
        self._draw()

    def _act(self, action: str, value: Any) -> None:
        """A control that has gone since it was used does nothing."""
        self._state.refusal = None
        try:
            if handler := self._state.handlers.get(action):
                handler(value)
        except StationError as error:
            self._state.refusal = Refusal(action, value, str(error))
        self._draw()

    def _edit(self, edit: QuestionEdit) -> None:
        question, remark = edits.with_one_number(edit.question)
        self._on_change(question, edit.remark or remark)

    def _put(self, question: DraftQuestion) -> None:
        self._edit(QuestionEdit(question))

    def _draw(self) -> None:
        self._state.handlers = {}
        kit, question = Kit(self._state), self._question
        bags = self._games | {bag.name: bag for bag in preset_bags().values()}
        self.html = kit.group(
            "The question",
            self._starts(kit),
            *(StageMenus(kit, question, place, self._edit, bags).html() for place in range(len(question.stages))),
            self._extras(kit),
            prize_menus(kit, question, question.payout, self._edit) if question.payout else "",
            repeat_menus(kit, question, question.repeat, self._put) if question.repeat else "",
            asked_menus(kit, question, self._put),
            given_menus(kit, question, self._put),
        )

    def _starts(self, kit: Kit) -> str:
        """Each brings a whole question: the latest one about that kind of source, or a ready one."""
        stages = self._question.stages
        now = stages[0].source.kind if len(stages) == 1 else ""

        def start(kind: str) -> None:
            if kind:
                self._put(self._latest[kind])

        buttons = [kit.button(SOURCES[kind], partial(start, kind), on=kind == now) for kind in EVERYDAY]
        others = {"": "More…"} | {kind: name for kind, name in SOURCES.items() if kind not in EVERYDAY}
        more = kit.menu("More sources", others, now if now in others else "", start)
        topics = [each.topic for each in gallery()]
        ready = {
            f"{each.topic}: {each.title}": each for each in sorted(gallery(), key=lambda each: topics.index(each.topic))
        }
        ready_menu = kit.menu("Ready problems", [READY, *ready], READY, lambda name: self._put(ready[name].question))
        look = "sl-kinds sl-more-chosen" if now and now in others else "sl-kinds"
        return line(ready_menu, look="sl-ready") + line(*buttons, more, look=look)

    def _extras(self, kit: Kit) -> str:
        question = self._question

        def add_stage() -> None:
            self._state.opened.add(kit.within(f"Stage {len(question.stages) + 1}").within("Source").place + CHANGE)
            self._edit(edits.add_stage(question))

        return line(
            kit.link("Add a stage", add_stage) if len(question.stages) < MOST_STAGES else "",
            ""
            if question.repeat
            else kit.link("Repeat or wait", lambda: self._put(question.changed(repeat=Repeat(times=USUAL_TIMES)))),
            "" if question.payout else kit.link("Add prizes", lambda: self._put(edits.add_prizes(question))),
            look="sl-extras",
        )

    def _take_games(self, _: object) -> None:
        self._games = self.kept.bags()
        self._draw()
