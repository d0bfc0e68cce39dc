"""A mission on the page: which level is open, what a press does, and what is kept."""

from collections.abc import Callable
from typing import Any

from station.course.missions import Mission
from station.course.missions.levels import Verdict
from station.course.missions.progress import Attempt
from widgets.frame.controls import Controls
from widgets.frame.keeping.saved_view import Keeper, SavedView
from widgets.frame.panel import styled
from widgets.lesson.mission.screen import screen


class MissionView(SavedView):
    """`explained(html, seen)` marks the words that have a meaning to tap."""

    def __init__(self, mission: Mission, explained: Callable[[str, set[str]], str], on_win: Callable[[], None]) -> None:
        super().__init__("lesson/predicting", "lesson/mission/mission")
        self.mission, self._explained, self._on_win = mission, explained, on_win
        self.controls = styled(Controls(self, self.act), "sl-mission")
        self.arrange(self.controls, self.notice)
        self.restore(None)

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.place]

    def restore(self, data: Any) -> None:
        """The data is the name of the open level. Each level's own data has an ending."""
        self.attempts = [Attempt(level, self.keeper.saved) for level in self.mission.levels]
        names = [level.name for level in self.mission.levels]
        self._open(names.index(data) if data in names else 0)
        self._show()

    def keep_with(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.restore(keeper.saved())

    def act(self, action: str, _value: object = None) -> None:
        """An action names its level, so one that comes late never lands on the next."""
        name, verb, *numbers = action.split()
        attempt, level = self.attempt, self.attempt.level
        if name != level.name:
            return
        if verb == "open":
            self._open(int(numbers[0]))
            self.keeper.store(self.attempt.level.name)
            self.controls.wants_focus = True
        elif verb == "launch":
            self._launch()
        elif (changed := level.pressed(attempt.solution, *map(int, numbers))) != attempt.solution:
            attempt.solution, self.verdict, self._lacking = changed, None, ""
            self.keeper.store(attempt.trying, attempt.trying_key)
        self._show()

    def _open(self, place: int) -> None:
        """A level that was left at its win, or at a miss, shows that verdict again."""
        self.place, self._lacking = place, ""
        attempt = self.attempt
        if attempt.launches:
            attempt.solution = attempt.launches[-1]
        was_launched = attempt.solution in attempt.launches + attempt.misses and not attempt.level.lacks(
            attempt.solution
        )
        self.verdict: Verdict | None = attempt.level.judge(attempt.solution) if was_launched else None

    def _launch(self) -> None:
        attempt, had_won = self.attempt, bool(self.attempt.stars)
        self._lacking = attempt.level.lacks(attempt.solution)
        if self._lacking:
            return
        self.verdict = attempt.level.judge(attempt.solution)
        attempt.launch()
        self.keeper.store(attempt.trying, attempt.trying_key)
        if attempt.stars and not had_won:
            self.keeper.store([list(each) for each in attempt.launches], attempt.won_key)
            self._on_win()

    def _show(self) -> None:
        seen: set[str] = set()
        self.controls.html = screen(
            self.mission,
            self.attempts,
            self.place,
            self.verdict,
            self._lacking,
            lambda html: self._explained(html, seen),
        )
