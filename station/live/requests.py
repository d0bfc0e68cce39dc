"""What a message does to a class, and who may ask for it."""

from station.course.counts.fit import CLAIMS
from station.errors import StationError, quote
from station.live import messages as says
from station.live.live_class import LiveClass
from station.live.school import School
from station.live.shared_table import Presence


def for_the_teacher(school: School, message: says.Message) -> list[str]:
    """Do what the teacher asks. Returns any lines to tell them."""
    match message:
        case says.StartClass():
            school.start(message.name, message.lesson, message.own_numbers)
        case says.ClassRequest(kind="resume"):
            school.resume(message.id)
        case says.ClassRequest(kind="delete"):
            school.delete(message.id)
        case says.ClassRequest():
            if school.running and school.running.id == message.id:
                school.end()
        case _ if school.running:
            return _in_class(school.running, message)
        case _:
            raise StationError("No class is running.")
    return []


def _in_class(group: LiveClass, message: says.Message) -> list[str]:
    match message:
        case says.ChangeSettings():
            for value, known in ((message.lesson, group.lessons), (message.claim, CLAIMS)):
                if value is not None and value not in known:
                    raise StationError(f"{quote(value)} is not one of the choices.")
            group.set(**message.model_dump(exclude={"kind"}, exclude_none=True))
        case says.ReleaseAnswer():
            group.release(message.answer, message.released)
        case says.PutQuestion():
            group.put_question(message.question)
        case says.RenameStudent():
            group.roster.rename(message.student, message.name)
        case says.RemoveStudent():
            group.roster.remove(message.student, message.removed)
            for table in group.tables.open if message.removed else ():
                if (seat := table.seat_of(message.student)) is not None:
                    with group.tables.changing(table.record.number):
                        table.vacate(seat)
        case says.ScoreExplanation():
            group.score(message.student, message.lesson, message.score)
        case says.HandIn():
            return group.add_files(message.source, message.data)
    return []


def at_a_table(group: LiveClass, message: says.TableMessage, who: str, teacher: bool, present: Presence) -> int:
    """Do what a student asks, or with no `who` the teacher. Returns the table that their page should show."""
    if isinstance(message, says.WatchTable):
        return message.table if message.table in group.tables.all else 0
    if group.settings.paused and not teacher:
        raise StationError("The class is paused.")
    if isinstance(message, says.OpenTable):
        return group.tables.add(who, message.token, message.rules, message.bot, message.pace).record.number
    with group.tables.changing(message.table) as table:
        record, mine = table.record, table.seat_of(who)
        in_charge = teacher or mine is not None
        match message:
            case says.MakeMove():
                table.play(who, message.step, message.move)
            case says.TakeSeat():
                if not who:
                    raise StationError("To play, join the class with a name.")
                table.sit(who, message.seat)
            case says.VacateSeat():
                gone = (table.seat(message.seat).student, record.number) not in present
                if not (teacher or mine == message.seat or (in_charge and gone)):
                    raise StationError("Only the players can give a seat to a bot, and only if its player is away.")
                table.vacate(message.seat)
            case says.TableRequest(kind="begin"):
                if not in_charge:
                    raise StationError("Take a seat first.")
                table.begin()
            case says.TableRequest():
                if not (teacher or table.may_close(who)):
                    raise StationError("Only the teacher can close a table at which others are sitting.")
                record.closed = True
    return 0 if record.closed else record.number
