"""Opening a class whose file has a damaged row. Its work says enough to stand in for its settings or a student."""

from collections.abc import Mapping

from station.course.counts.fit import CLAIMS
from station.course.questions import class_code
from station.live import asking
from station.live.assigned import ClassLessons
from station.live.roster import LONGEST_NAME, ClassRoster, Student
from station.live.settings import ClassSettings
from station.live.sheets import WorkSheet
from station.live.store import ASSIGNED, BEAT, BOOK, DAMAGED, ClassFile


def read_settings(file: ClassFile, group: str) -> ClassSettings:
    settings = file.read(group, "settings", ClassSettings, _check).get("")
    if settings is None:
        settings = _settings_from_work(file, group)
        file.put(group, "settings", "", settings)
    return settings


def _check(settings: ClassSettings) -> None:
    class_code(settings.name)
    if settings.claim not in CLAIMS:
        raise ValueError(settings.claim)
    if settings.question:
        asking.solution_of(settings.question)


def _settings_from_work(file: ClassFile, group: str) -> ClassSettings:
    """The name fixes the questions' numbers, so it is taken from the class code in the students' work."""
    joined = {id: each for id, each in file.read(group, "student", Student).items() if each.devices}
    sheets = file.read(group, "work", WorkSheet).items()
    done = [(joined[id], sheet.work) for name, sheet in sheets if (id := name.partition("/")[0]) in joined]
    if not done:
        return ClassSettings(name=f"Recovered {group[:4]}", running=False)
    own_numbers = all(work.code.endswith(f" {student.number}") for student, work in done)
    work = done[-1][1]
    name = work.code.rpartition(" ")[0] if own_numbers else work.code
    return ClassSettings(name=name, own_numbers=own_numbers, lesson=work.lesson, running=False)


def restore_students(roster: ClassRoster, sheets: Mapping[str, WorkSheet]) -> None:
    """Work whose student is missing gets a row, as if it had come as a file."""
    for name, sheet in sheets.items():
        if (id := name.partition("/")[0]) not in roster.everyone:
            called = roster.unlike(sheet.work.name[:LONGEST_NAME])
            roster.keep(Student(id=id, number=roster.next_number, name=called, from_file=True))


def damage_in_words(file: ClassFile, group: str, roster: ClassRoster, lessons: ClassLessons) -> list[str]:
    """What each row that has been set aside held."""
    told = []
    for kind, tagged in file.damaged(group):
        name = tagged.rpartition(" ")[0]
        id, _, lesson = name.partition("/")
        who = roster.everyone[id].name if id in roster.everyone else "a student"
        what = lessons.name(int(lesson)) if lesson.isdecimal() and len(lesson) < 20 else "a lesson"
        words = {
            "settings": "the class's settings",
            "student": f"the pass code and scores of {who}, who must join again",
            "work": f"the work of {who} on {what}, which their browser sends again when they open it",
            ASSIGNED: "a problem set or a changed lesson, whose marks come back when you set it again",
            BEAT: "the game of Beat the odds",
            BOOK: "the class list, and the scores for written questions",
            "guess": f"the guess of {who}",
            "table": f"table {name}",
        }
        told.append(words.get(kind.removeprefix(DAMAGED), "some games that bots played"))
    return told
