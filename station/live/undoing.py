"""Taking back a change to a class's rows, while students and the teacher's other tabs go on changing it."""

from station.errors import StationError
from station.live import rows
from station.live.live_class import LiveClass
from station.live.sheets import WorkSheet

CHANGED_SINCE = "That cannot be undone, because the same rows have been changed since. Nothing is lost."
_SAID = ("name", "once_called", "apart", "brought_by", "scores")  # What the teacher can say of a student.


class RowsThen:
    """The values in these tables are replaced and never changed, so this is cheap."""

    def __init__(self, group: LiveClass) -> None:
        self.students, self.sheets, self.notes = dict(group.roster.everyone), dict(group.book.sheets), group.notes


class Undo:
    """Takes back what has happened since `before`, but only where all of it is still as it was left."""

    def __init__(self, group: LiveClass, before: RowsThen) -> None:
        self.group, self.before, self.after = group, before, RowsThen(group)
        self.sheets = [name for name, sheet in self.after.sheets.items() if sheet is not before.sheets.get(name)]
        self.new = [id for id in self.after.students if id not in before.students]
        self.said = {
            id: fields
            for id, was in before.students.items()
            if id in self.after.students
            if (fields := [each for each in _SAID if getattr(was, each) != getattr(self.after.students[id], each)])
        }

    @property
    def is_offered(self) -> bool:
        """Not for work that has gone on to a student who has joined. Their page may have it already."""
        touched = (self.after.students[name.partition("/")[0]] for name in self.sheets)
        is_a_change = self.sheets or self.new or self.said or self.before.notes != self.after.notes
        return bool(is_a_change) and not any(row.has_joined or row.merged_into for row in touched)

    def __call__(self) -> None:
        group, before = self.group, self.before
        if not self._is_as_left():
            raise StationError(CHANGED_SINCE)
        notes = group.notes if before.notes == self.after.notes else before.notes
        for id in self.new:
            rows.remove(group, id, True)
            rows.erase(group, id)
        group.store([], {name: before.sheets.get(name) for name in self.sheets if name in group.book.sheets})
        for id, fields in self.said.items():
            was = before.students[id].model_dump(include=set(fields))
            if "name" in was and not before.students[id].brought_by:
                other = group.roster.called(was["name"])
                was["name"] = group.roster.unlike(was["name"]) if other and other.id != id else was["name"]
            group.roster.change(id, **was)
        group.note(notes)

    def _is_as_left(self) -> bool:
        now, after, roster = RowsThen(self.group), self.after, self.group.roster
        touched = {*self.new, *(name.partition("/")[0] for name in self.sheets)}
        watched = self.said | {id: [*_SAID, "devices", "merged_into"] for id in touched}
        theirs = {*self.sheets, *(name for name in now.sheets if name.partition("/")[0] in self.new)}
        return (
            (now.notes == after.notes or not (touched or self.before.notes != after.notes))
            and all(id in now.students for id in watched)
            and all(getattr(roster[id], f) == getattr(after.students[id], f) for id in watched for f in watched[id])
            and all(_work_in(now.sheets.get(name)) == _work_in(after.sheets.get(name)) for name in theirs)
            and not any(row.merged_into in self.new for row in now.students.values())
        )


def _work_in(sheet: WorkSheet | None) -> object:
    return sheet and sheet.work
