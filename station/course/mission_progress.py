"""How far a student is with a mission. Only their solutions are kept, and each is judged again when it is read.

A level's win has a place of its own, which only a win writes to. So a second device that is still trying the level
cannot undo it.
"""

from collections.abc import Callable
from typing import Any

from station.course.lesson_plan import MISSION, LessonPlan
from station.course.missions.levels import Level, Solution
from station.course.work import Work
from station.words import how_many

MOST_STARS = 3
MISSES_KEPT = 3  # So many leave one star, and more change nothing.


class Attempt:
    """One level's state. `saved(ending)` gives what is kept under the mission's name with that ending."""

    def __init__(self, level: Level, saved: Callable[[str], Any] = lambda _: None) -> None:
        self.level = level
        self.trying_key, self.won_key = f"-{level.name}", f"-{level.name}-won"
        *self.misses, self.solution = self._solutions(saved(self.trying_key)) or [level.start]
        launches = self._solutions(saved(self.won_key))
        self.launches = launches if launches and level.is_won_by(launches[-1]) else []  # Up to the first win.

    @property
    def stars(self) -> int:
        """Three for a win at the first launch, two at the second or third, and then one."""
        return _stars_after(len(self.launches) - 1) if self.launches else 0

    @property
    def at_stake(self) -> int:
        return _stars_after(len(self.misses))

    @property
    def wants_hint(self) -> bool:
        return bool(self.level.hint and self.misses and not self.launches)

    @property
    def trying(self) -> list[list[int]]:
        return [list(each) for each in (*self.misses, self.solution)]

    def launch(self) -> None:
        """Try a level that is not yet won. The same miss never counts twice."""
        if self.level.is_won_by(self.solution):
            self.launches = [*self.misses, self.solution]
        elif self.solution not in self.misses:
            self.misses = [*self.misses, self.solution][-MISSES_KEPT:]

    def _solutions(self, data: Any) -> list[Solution]:
        """Data that is damaged, or is for a level that has since changed, counts as none."""
        if not isinstance(data, list) or len(data) > MISSES_KEPT + 1:
            return []
        is_whole = all(isinstance(each, list) and all(type(number) is int for number in each) for each in data)
        return list(map(tuple, data)) if is_whole and all(self.level.fits(tuple(each)) for each in data) else []


def _stars_after(misses: int) -> int:
    return MOST_STARS if not misses else 2 if misses < MISSES_KEPT else 1


def has_met_mission(work: Work) -> bool:
    """Work from an older copy of a lesson had no such step to come to."""
    return any(name.startswith(MISSION) for name in [*work.opened, *work.kept])


def mission_line(work: Work, plan: LessonPlan) -> str:
    """As in "2 of 4 levels, 5 stars", or "" if the lesson has no mission."""
    if not plan.mission:
        return ""
    stars = [Attempt(level, lambda ending: work.kept.get(MISSION + ending)).stars for level in plan.mission.levels]
    levels = f"{sum(map(bool, stars))} of {how_many(len(stars), 'level')}"
    return f"{levels}, {how_many(sum(stars), 'star')}" if any(stars) else levels
