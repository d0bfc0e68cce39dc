"""Whose a name is, among a class's rows and on its list. The rule itself is in `station.course.marking.names`."""

from collections.abc import Iterator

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
    for row in group.roster:
        if not row.has_joined and (others := may_be(group, row)):
            yield row, others


def may_be(group: LiveClass, row: Student) -> list[Student]:
    """Of two rows that came as files, only the later is asked about."""
    others = [each for each in group.roster if each.has_joined or each.number < row.number]
    others.sort(key=lambda each: not each.has_joined)
    name = unnumbered(row.name)
    sure, maybe = find(name, {each.id: each.name for each in others if each.id not in row.apart})
    named = [
        each.id for each in others if each.id not in row.apart and as_typed(name) in map(as_typed, each.once_called)
    ]
    return [group.roster[id] for id in dict.fromkeys([*filter(None, [sure]), *named, *maybe])]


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
