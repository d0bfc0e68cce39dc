"""The lessons that a class can work on: the computer's own, and the sets and changed lessons that it has been set."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from pydantic import BaseModel

from station.course.carried import definition_in
from station.course.catalogue import ListedLesson
from station.course.definitions import lesson_and_title, number_of, version_of
from station.course.lesson_plan import LAST_NUMBER
from station.course.mine import ChangedLesson
from station.course.sets import ProblemSet, shipped_sets
from station.errors import StationError
from station.live.store import ASSIGNED, ClassFile

MOST_ASSIGNED = 500  # In one class.

ready_sets = cache(shipped_sets)


class Assigned(BaseModel):
    code: str
    lesson: int | None = None  # The one that it changes.
    title: str

    @property
    def name(self) -> str:
        return f"your lesson {self.lesson}" if self.lesson else f"“{self.title}”"


class ClassLessons(Mapping[int, ListedLesson]):
    """By number. Only the teacher adds to them: a definition in work that a student sends is never opened here."""

    def __init__(self, file: ClassFile, group: str, own: Mapping[int, ListedLesson]) -> None:
        self._file, self._group, self._own = file, group, own
        stored = file.read(group, ASSIGNED, Assigned, lambda each: number_of(each.code))
        self.assigned = {number_of(each.code): each for each in stored.values()}
        self._listed: dict[int, ListedLesson] = {}  # A year of sets would be slow to open all at once.

    def __getitem__(self, number: int) -> ListedLesson:
        if number in self.assigned and number not in self._listed:
            self._listed[number] = definition_in(self.assigned[number].code).listed(self)
        return self._listed.get(number) or self._own[number]

    def __contains__(self, number: object) -> bool:
        return number in self._own or number in self.assigned

    def __iter__(self) -> Iterator[int]:
        return iter([*self._own, *self.assigned])

    def __len__(self) -> int:
        return len(self._own) + len(self.assigned)

    def lesson(self, name: int) -> ListedLesson:
        """The one that a change is laid over."""
        if name not in self._own:
            raise StationError(f"Those changes are for lesson {name}, which this class cannot use.")
        return self._own[name]

    def add(self, definition: ProblemSet | ChangedLesson, class_code: str) -> None:
        """One that cannot be played or marked is refused."""
        if definition.number in self.assigned:
            return
        if len(self.assigned) >= MOST_ASSIGNED:
            raise StationError(f"A class holds up to {MOST_ASSIGNED} sets and changed lessons. Start another class.")
        listed, code = definition.listed(self), definition.to_code()
        listed.plan.questions(class_code)
        assigned = Assigned(code=code, lesson=lesson_and_title(code)[0], title=listed.plan.title)
        self._file.put(self._group, ASSIGNED, str(definition.number), assigned)
        self.assigned[definition.number], self._listed[definition.number] = assigned, listed

    def base_of(self, number: int) -> int | None:
        """The number that students know it by. A set has none."""
        return self.assigned[number].lesson if number in self.assigned else number

    def is_a_set(self, number: int) -> bool:
        return self.base_of(number) is None

    def name(self, number: int) -> str:
        """For use in a sentence."""
        if assigned := self.assigned.get(number):
            has_twins = sum(each.name == assigned.name for each in self.assigned.values()) > 1
            return f"{assigned.name} (version {version_of(number)})" if has_twins else assigned.name
        return f"lesson {number}" if number <= LAST_NUMBER else f"version {version_of(number)} of a set or a lesson"

    def menu(self) -> list[tuple[int, str]]:
        """Those that were set, newest first. Two with one title show their versions."""
        labels = {
            number: f"Your lesson {each.lesson}: {each.title}" if each.lesson else f"Set: {each.title}"
            for number, each in reversed(self.assigned.items())
        }
        uses = Counter(labels.values())
        return [(n, f"{label} ({version_of(n)})" if uses[label] > 1 else label) for n, label in labels.items()]
