"""A teacher's classes, of which one at most is running."""

import secrets
from pathlib import Path

from station.course.catalogue import ListedLesson
from station.course.marking.names import tidy_name
from station.course.questions import class_code
from station.course.work import Work
from station.errors import StationError, quote
from station.live import hand_ins
from station.live.live_class import LiveClass, first_hold
from station.live.recovery import read_settings
from station.live.roster import Student
from station.live.settings import ClassSettings
from station.live.store import ClassFile

LONGEST_CLASS_NAME = 30  # With a student's number after it, it must do as a class code.


class School:
    def __init__(self, path: Path, lessons: dict[int, ListedLesson], *, takes_sets: bool = True) -> None:
        self.file, self.lessons = ClassFile(path), lessons
        self.takes_sets = takes_sets  # Have the students got the pages for sets and changed lessons?
        self.running: LiveClass | None = None
        self._ended: LiveClass | None = None  # The last to have been ended, or sent late work.

    def open(self) -> None:
        """Carry on with the class that was running when the server last stopped."""
        if id := next((id for id, settings in self.classes().items() if settings.running), None):
            self.running = LiveClass(self.file, id, self.lessons)

    def classes(self) -> dict[str, ClassSettings]:
        """Newest first."""
        found = {id: read_settings(self.file, id) for id in self.file.groups()}
        return dict(sorted(found.items(), key=lambda item: -item[1].started))

    def start(self, name: str, lesson: int, own_numbers: bool = False) -> LiveClass:
        """If a class is running, as after a second click, that is the one."""
        if self.running is None:
            name = tidy_name(name, LONGEST_CLASS_NAME)
            class_code(f"{name} 999")
            if any(each.name.casefold() == name.casefold() for each in self.classes().values()):
                raise StationError(f"There is a class {quote(name)} already. Press “Open again”, or use another name.")
            id = secrets.token_hex(8)
            settings = ClassSettings(name=name, lesson=lesson, own_numbers=own_numbers)
            if lesson in self.lessons:
                settings.hold = first_hold(self.lessons[lesson])
            self.file.put(id, "settings", "", settings)
            self.running = LiveClass(self.file, id, self.lessons)
        return self.running

    def resume(self, id: str) -> None:
        if id not in self.classes():
            raise StationError("That class has been deleted.")
        if self.running is None:
            earlier = LiveClass(self.file, id, self.lessons)
            earlier.set(running=True, paused=False, late=[])
            self.running, self._ended = earlier, None

    def end(self, id: str | None = None) -> None:
        """With an id, only if that is the class that is running."""
        if self.running and id in (None, self.running.id):
            self.running.set(running=False)
            self.running, self._ended = None, self.running

    def hear_late(self, student: str, device: str, sender: str, number: int, work: Work, brought: bool) -> None:
        """Take work that a browser did as one of its earlier students, as it does when their class has ended."""
        id = self.file.group_with("student", student)
        everyone = self.file.read(id, "student", Student) if id else {}
        row = everyone.get(student)
        is_theirs = any(each.uses(device) and student in (each.id, *each.once_in) for each in everyone.values())
        if not (id and row and is_theirs):
            raise StationError("That class has been deleted, or this browser is no longer in it.")
        group = next((each for each in (self.running, self._ended) if each and each.id == id), None)
        if group is None:
            group = self._ended = LiveClass(self.file, id, self.lessons)
        shown = group.roster.listed(student)
        if shown is None:
            raise StationError("You have been taken out of that class.")
        group.admit(shown, work)
        before = group.standing(shown, work.lesson).work
        if brought:
            hand_ins.bring(group, shown, work)
        else:
            hand_ins.hear(group, row, sender, number, work)
        is_news = brought or group.standing(shown, work.lesson).work != before
        if is_news and group is not self.running and shown.number not in group.settings.late:
            group.set(late=[*group.settings.late, shown.number])

    def delete(self, id: str) -> None:
        self.end(id)
        self.file.delete(id)
        self._ended = None
