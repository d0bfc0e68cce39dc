"""Whose a name is, among a class's rows and on its list. The rule itself is in `station.course.marking.names`."""

from collections.abc import Iterable, Iterator

from station.course.marking.names import as_typed, find, spelling, unnumbered
from station.live.live_class import LiveClass
from station.live.roster import Student


def names_of(group: LiveClass) -> dict[str, list[str]]:
    """For each student, their name and then the others that they or their merged rows have had."""
    names = {each.id: [each.name] for each in group.roster}
    for row in group.roster.everyone.values():
        if not row.brought_by and (shown := group.roster.listed(row.id)):
            names[shown.id] += [*row.once_called, unnumbered(row.name)]
    return {id: list(dict.fromkeys(filter(spelling, own))) for id, own in names.items()}


def called(group: LiveClass, name: str) -> list[Student]:
    """The students who go by this name."""
    names = names_of(group)
    if name and not any(as_typed(name) in map(as_typed, own) for own in names.values()):
        sure = find(name, {each.id: each.name for each in group.roster if not is_spare(each)}).sure
        name = group.roster[sure].name if sure else ""
    return [group.roster[id] for id, own in names.items() if as_typed(name) in map(as_typed, own)]


def is_spare(row: Student) -> bool:
    """Did it come as a file under another row's name, with no word yet from the teacher?"""
    return not (row.has_joined or row.apart) and row.name != unnumbered(row.name)


def matches(group: LiveClass) -> Iterator[tuple[Student, list[Student]]]:
    """Each row that came as a file and may be another student's, with those students, the likeliest first."""
    listed = set(on_the_list(group).values())

    def clearness(row: Student) -> tuple[bool, bool, bool, int, int]:
        return row.has_joined, row.id in listed, not is_spare(row), len(row.name), -row.number

    clearest_first = sorted(group.roster, key=clearness, reverse=True)  # Of "Ana" and "Ana Li", ask about "Ana".
    for place, row in enumerate(clearest_first):
        if not row.has_joined:
            others = [each for each in clearest_first[:place] if not (row.id in listed and each.id in listed)]
            if alike := may_be(row, others):
                yield row, alike


def may_be(row: Student, others: Iterable[Student]) -> list[Student]:
    among = {
        each.id: each for each in others if each is not row and each.id not in row.apart and row.id not in each.apart
    }
    name = unnumbered(row.name)
    sure, maybe = find(name, {id: each.name for id, each in among.items()})
    named = [id for id, each in among.items() if as_typed(name) in map(as_typed, each.once_called)]
    return [among[id] for id in dict.fromkeys([*filter(None, [sure]), *named, *maybe])]


def on_the_list(group: LiveClass) -> dict[str, str]:
    """Each name of the class list that has a student, and that student's id."""
    listed = {name: name for name in group.notes.names}
    typed, found = {as_typed(name): name for name in listed}, dict[str, str]()
    names = sorted(names_of(group).items(), key=lambda item: is_spare(group.roster[item[0]]))
    for entry_for in (lambda name: typed.get(as_typed(name)), lambda name: find(name, listed).sure):
        for id, own in names if listed else ():
            if id not in found.values() and (entry := next(filter(None, map(entry_for, own)), None)):
                found.setdefault(entry, id)
    return found
