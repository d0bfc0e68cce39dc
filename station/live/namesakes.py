"""Whose a name is, among a class's rows and on its list. The rule itself is in `station.course.marking.names`."""

from collections.abc import Iterable, Iterator

from station.course.marking.names import as_typed, find, is_short_for, numbered, same_name, spelling, unnumbered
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
        sure = find(name, {each.id: each.name for each in group.roster if not is_spare(group, each)}).sure
        name = group.roster[sure].name if sure else ""
    return [group.roster[id] for id, own in names.items() if as_typed(name) in map(as_typed, own)]


def surely_called(group: LiveClass, name: str, students: list[Student]) -> list[Student]:
    """Less those who were once given a name such as "Sam", if there is another student whom it fits."""
    own = [each for each in students if same_name(name, unnumbered(each.name)) or each.name == name]
    if own == students:
        return own
    everyone = {*group.notes.names, *(each.name for each in group.roster if not is_spare(group, each))}
    return (
        own if any(is_short_for(name, each) for each in everyone if not same_name(each, students[0].name)) else students
    )


def is_spare(group: LiveClass, row: Student) -> bool:
    """Did it come as a file under another row's name, with no word yet from the teacher?"""
    return not (row.has_joined or row.apart or row.name in group.notes.names) and row.name != unnumbered(row.name)


def is_listed_twice(group: LiveClass, name: str) -> bool:
    seconds = (each for each in group.notes.names if each.endswith(")") and unnumbered(each) in group.notes.names)
    return any(same_name(name, unnumbered(each)) for each in seconds)


def name_for_a_file(group: LiveClass, name: str) -> str:
    """If two on the class list have this name, the file's row must not be taken for either."""
    taken = set(map(as_typed, group.notes.names)) if is_listed_twice(group, name) else set()
    return numbered(name, lambda each: as_typed(each) in taken or group.roster.called(each))


def matches(group: LiveClass) -> Iterator[tuple[Student, list[Student]]]:
    """Each row that came as a file and may be another student's, with those students, the likeliest first."""
    listed = set(on_the_list(group).values())

    def clearness(row: Student) -> tuple[bool, bool, bool, int, int]:
        return row.has_joined, row.id in listed, not is_spare(group, row), len(row.name), -row.number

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
    listed, found = {name: name for name in group.notes.names}, dict[str, str]()
    typed = {as_typed(each): name for name, earlier in group.notes.names.items() for each in earlier}
    typed |= {as_typed(name): name for name in listed}
    names = sorted(names_of(group).items(), key=lambda item: is_spare(group, group.roster[item[0]])) if listed else []
    for id, own in names:
        if own and (entry := typed.get(as_typed(own[0]))):
            found.setdefault(entry, id)
    for id, own in (each for each in names if each[0] not in found.values()):
        entries = (
            typed.get(as_typed(name)) or find(name, listed).sure for name in own if not is_listed_twice(group, name)
        )
        if entry := next(filter(None, entries), None):
            found.setdefault(entry, id)
    return found


def unclaimed(group: LiveClass, names: Iterable[str]) -> str:
    """The name on the class list that is one of these, if no student of the class has it."""
    taken, wanted = on_the_list(group), list(names)
    free = {name: [name, *earlier] for name, earlier in group.notes.names.items() if name not in taken}
    return next((name for name, own in free.items() if any(same_name(a, b) for a in wanted for b in own)), "")
