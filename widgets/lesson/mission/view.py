"""A mission on the page: which level is open, what a press does, and what is kept."""

from collections.abc import Callable
from functools import partial
from typing import Any

from station.course.mission_progress import Attempt
from station.course.missions import Mission
from station.course.missions.levels import Verdict
from widgets.frame.controls import Controls
from widgets.frame.keeping.saved_view import Keeper, SavedView
from widgets.frame.panel import styled
from widgets.lesson.mission.screen import screen


class MissionView(SavedView):
    """`explained(html, seen)` marks the words that have a meaning to tap."""

    def __init__(self, mission: Mission, explained: Callable[..., str], on_win: Callable[[], None]) -> None:
        super().__init__("lesson/predicting", "lesson/mission/mission")
        self.mission, self._explained, self._on_win = mission, explained, on_win
        self.verdict: Verdict | None = None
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
        elif verb == "launch":
            self._launch()
        elif (changed := level.pressed(attempt.solution, *map(int, numbers))) != attempt.solution:
            attempt.solution, self.verdict = changed, None
            self.keeper.store(attempt.trying, attempt.trying_key)
        self._show(just_launched=verb == "launch")
        self.controls.wants_focus = verb != "press"

    def _open(self, place: int) -> None:
        """A level that was won, or was left at a miss, shows that verdict again."""
        self.place, attempt = place, self.attempts[place]
        if attempt.launches:
            attempt.solution = attempt.launches[-1]
        self.verdict = self._judged() if attempt.solution in attempt.launches + attempt.misses else None

    def _judged(self) -> Verdict | None:
        level, solution = self.attempt.level, self.attempt.solution
        return None if level.lacks(solution) else level.judge(solution)

    def _launch(self) -> None:
        attempt, self.verdict = self.attempt, self._judged()
        if self.verdict and not attempt.stars:
            attempt.launch()
            self.keeper.store(attempt.trying, attempt.trying_key)
            if attempt.stars:
                self.keeper.store([list(each) for each in attempt.launches], attempt.won_key)
                self._on_win()

    def _show(self, just_launched: bool = False) -> None:
        seen: set[str] = set()
        explained = partial(self._explained, seen=seen)
        self.controls.html = screen(
            self.mission, self.attempts, self.place, self.verdict, explained, just_launched=just_launched
        )
