"""What a student's page is told. It holds nobody else's work, id or pass code, and no game's seed."""

from statistics import median_low
from typing import Any
from urllib.parse import urlencode

from station.design.sharing import pack
from station.errors import StationError
from station.live import pooling
from station.live.live_class import LiveClass
from station.live.roster import Student
from station.live.shared_table import Presence, SharedTable
from station.pages import ASK, TOGETHER, page_of

MOST_LISTED = 10  # Of one's own finished games.


def status(group: LiveClass, student: Student | None) -> dict[str, Any]:
    settings = group.settings
    if student is None:
        return {"class": settings.name}
    page, title = destination(group)
    return {
        "class": settings.name,
        "you": {"id": student.id, "name": student.name, "code": group.code_of(student), "pass": student.pass_code},
        "code": group.code,
        "page": page,
        "title": title,
        "lesson": group.lessons.base_of(group.paced) or 0,  # The hold is for every version of it.
        "defined": list(group.lessons.assigned),
        "hold": settings.hold,
        "paused": settings.paused,
        "playing": group.in_a_game,
        "edition": student.edition,
        "may_open": group.is_released(pooling.INTERVALS, group.paced),
    }


def asked(group: LiveClass, student: Student | None, teacher: bool) -> dict[str, Any]:
    """The question that is put to the class, if there is one. Only the teacher hears of others' guesses."""
    settings, released = group.settings, group.is_released(group.asked_answer)
    if not settings.question or not (student or teacher):
        return {}
    guess = student and group.guess_of(student)
    facts = {"question": settings.question, "number": settings.asked, "answer": group.asked_answer}
    facts |= {"released": released, "guess": None if guess is None else str(guess)}
    if teacher:
        guesses = group.all_guesses()
        middle = str(median_low(guesses)) if guesses and released else None
        facts |= {"guessed": len(guesses), "of": group.roster.joined, "middle": middle}
    return {"asked": facts}


def destination(group: LiveClass) -> tuple[str, str]:
    """The page where the teacher wants the class, with what its link must carry, and what to call it."""
    if group.settings.question:
        return ASK, "the question"
    if group.settings.at_tables:
        return TOGETHER, "the tables"
    if not group.lesson:
        return "home", "games"
    if assigned := group.lessons.assigned.get(group.settings.lesson):
        page, query = page_of(assigned.code, group.settings.lesson)
        return f"{page}?{urlencode(query)}", f"our lesson {assigned.lesson}" if assigned.lesson else "the problems"
    return f"lesson-{group.settings.lesson}", f"lesson {group.settings.lesson}"


def lobby(group: LiveClass, who: str, present: Presence) -> dict[str, Any]:
    played = [each for each in group.tables.all.values() if each.is_over and each.seat_of(who) is not None]
    return {
        "tables": [
            summary(group, table, who, present) for table in (*group.tables.open, *reversed(played[-MOST_LISTED:]))
        ],
        "results": [
            {
                "title": each.title,
                "bot": each.bot,
                "games": each.games,
                "rows": [[name, ours.brief, bots and bots.brief] for name, (ours, bots) in each.figures.items()],
            }
            for each in group.tables.results()
        ],
    }


def class_bag(group: LiveClass) -> str | None:
    """The class's candy as rules to play by, if its lesson has counted any."""
    bag = pooling.bag(group.book.students(group.settings.lesson)) if group.lesson else None
    try:
        return pack(bag.counts.to_variant("The class's bag")) if bag else None
    except StationError:
        return None


def summary(group: LiveClass, table: SharedTable, who: str, present: Presence) -> dict[str, Any]:
    record, seats = table.record, []
    for seat in record.seats:
        sitter = group.roster.listed(seat.student)  # The seat of a student who has been removed shows as a bot's.
        is_bot = seat.bot or bool(seat.student and not sitter)
        here = (seat.student, record.number) in present
        seats.append({"name": sitter.name if sitter else "", "bot": is_bot, "here": here})
    return {
        "number": record.number,
        "title": table.variant.title,
        "bot": record.bot,
        "seats": seats,
        "mine": table.seat_of(who),
        "stage": "over" if table.is_over else "playing" if record.begun else "waiting",
        "may_close": table.may_close(who),
    }


def game(group: LiveClass, table: SharedTable, who: str, present: Presence) -> dict[str, Any]:
    shown = {"rules": table.record.rules, "moves": table.disguise.moves, "goes_on": table.goes_on}
    return summary(group, table, who, present) | shown | {"record": table.to_json() if table.is_over else None}
