"""What a message does to a class, and who may ask for it."""

from collections.abc import Callable

from station.course.carried import definition_from
from station.course.marking.class_list import read_class_list
from station.course.mine import ChangedLesson
from station.course.setups import fitted
from station.course.work import read_work
from station.errors import StationError, quote
from station.live import beat, hand_ins, rows
from station.live.assigned import ready_sets
from station.live.gradebook import ClassGradebook
from station.live.live_class import LiveClass
from station.live.messages import Message
from station.live.roster import Student
from station.live.school import School
from station.live.shared_table import Presence

_AFRESH = (
    "Everyone starts this version from the beginning. "
    "Their work on the earlier one is kept: to go back to it, choose it under “Lesson” in your class's view."
)


def _assign(group: LiveClass, link: str, source: str, data: bytes, ready: str) -> list[str]:
    try:
        definition = ready_sets().get(ready) or definition_from(data if source else link)
    except StationError as error:
        raise StationError(f"{quote(source) if source else 'That link'} cannot be set. {error}") from None
    group.assign(definition)
    if not isinstance(definition, ChangedLesson):
        return []
    base = group.lessons.lesson(definition.lesson)
    told = [definition.misfit_news(definition.plan_under(base), base.parts)]
    begun = group.worked_on
    if definition.number not in begun and definition.lesson in map(group.lessons.base_of, begun):
        told.append(_AFRESH)
    return list(filter(None, told))


def _act(group: LiveClass, action: str, value: object = None) -> None:
    """The gradebook's own socket takes its actions."""
    if action.startswith(beat.ACTIONS):
        group.beat.act(action, value)


# What each of the teacher's messages calls. Its fields are the arguments, after the school or the running class.
_OF_THE_SCHOOL: dict[str, Callable[..., object]] = {
    "start": School.start,
    "end": School.end,
    "resume": School.resume,
    "delete": School.delete,
}
_OF_THE_CLASS: dict[str, Callable[..., list[str] | None]] = {
    "set": LiveClass.set,
    "release": LiveClass.release,
    "ask": LiveClass.put_question,
    "assign": _assign,
    "rename": lambda group, student, name: group.roster.rename(student, name),
    "remove": rows.remove,
    "merge": rows.merge,
    "apart": rows.keep_apart,
    "unmerge": rows.unmerge,
    "erase": rows.erase,
    "score": LiveClass.score,
    "act": _act,
    "hand-in": lambda group, source, data, first=True: hand_ins.add_files(group, source, data),
    "class-list": lambda group, source, data, first: ClassGradebook(group).take_list(read_class_list(data)),
}


def for_the_teacher(school: School, message: Message) -> list[str]:
    """Do what the teacher asks. Returns any lines to tell them."""
    fields = {name: value for name, value in message if value is not None}
    kind = fields.pop("kind")
    if kind in _OF_THE_SCHOOL:
        _OF_THE_SCHOOL[kind](school, **fields)
        return []
    if school.running is None:
        raise StationError("No class is running.")
    if kind == "assign" and not school.takes_sets:
        raise StationError("The students' pages are too old for this. Build the site again with `station site`.")
    return _OF_THE_CLASS[kind](school.running, **fields) or []


def take_work(group: LiveClass, student: Student, message: Message) -> tuple[str | None, bool]:
    """Returns the class's copy if the page's differs from it, and whether the class has changed."""
    work, rows_before = read_work(message.text), len(group.roster.everyone)
    plan = group.admit(student, work)
    if message.brought:
        hand_ins.bring(group, student, work)
        return None, True
    before = group.standing(student, work.lesson).work
    whole = hand_ins.hear(group, student, message.sender, message.number, work)
    own = whole.model_copy(update={"name": work.name, "code": work.code})
    differs = own.model_copy(update={"step": work.step}) != fitted(work, plan)
    return own.to_json() if differs else None, whole != before or len(group.roster.everyone) != rows_before


def at_a_table(group: LiveClass, message: Message, who: str, teacher: bool, present: Presence) -> int:
    """Do what a student asks, or with no `who` the teacher. Returns the table that their page should show."""
    if message.kind == "watch":
        return message.table if message.table in group.tables.all else 0
    if group.settings.paused and not teacher:
        raise StationError("The class is paused.")
    if message.kind == "open":
        return group.tables.add(who, message.token, message.rules, message.bot, message.pace).record.number
    with group.tables.changing(message.table) as table:
        record, mine = table.record, table.seat_of(who)
        in_charge = teacher or mine is not None
        match message.kind:
            case "move":
                table.play(who, message.step, message.move)
            case "sit":
                if not who:
                    raise StationError("To play, join the class with a name.")
                table.sit(who, message.seat)
            case "vacate":
                gone = (table.seat(message.seat).student, record.number) not in present
                if not (teacher or mine == message.seat or (in_charge and gone)):
                    raise StationError("Only the players can give a seat to a bot, and only if its player is away.")
                table.vacate(message.seat)
            case "begin":
                if not in_charge:
                    raise StationError("Take a seat first.")
                table.begin()
            case "close":
                if not (teacher or table.may_close(who)):
                    raise StationError("Only the teacher can close a table at which others are sitting.")
                record.closed = True
    return 0 if record.closed else record.number
