"""The file that keeps the classes: copied, damaged, shared and old."""

import shutil
import sqlite3
from fractions import Fraction
from pathlib import Path

import pytest

import station
from station.ask.starts import first_questions
from station.course.work import Work
from station.live import rows, tables
from station.live.gradebook import ClassGradebook
from station.live.hand_ins import hear
from station.live.school import School
from station.live.store import ClassFileError
from tests.gradebooks import grid, row_of
from tests.live.books import SAMPLES, answered, finished_game, marks, view_of
from tests.problem_sets import MIXED


def test_a_deleted_class_leaves_no_trace_and_the_others_stay(school, tmp_path):
    for name, student in (("7A", "Quentin"), ("7B", "Xiomara")):
        school.end()
        group = school.start(name, 1)
        hear(group, group.join(student, "one"), "a", 1, Work(lesson=1, explanation=f"{student} wrote this. " * 150))
    school.delete(group.id)
    held = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (b"Quentin" in held, b"Xiomara" in held, school.running) == (True, False, None)
    school.resume(*school.classes())
    assert [each.name for each in school.running.roster] == ["Quentin"]


def test_there_is_no_file_until_a_class_starts(school):
    school.open()
    assert not school.file.path.exists()


def test_two_servers_cannot_share_a_file(school, group, lessons):
    with pytest.raises(ClassFileError, match="Another Station Lab"):
        School(school.file.path, lessons).open()


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("PRAGMA user_version = 5", "newer Station Lab"),
        ("PRAGMA application_id = 5", "another program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(school, script, why):
    path = Path(shutil.copy(SAMPLES / "classes-1.sqlite", school.file.path))
    if script:
        (database := sqlite3.connect(path)).executescript(script)
        database.close()
    else:
        path.write_text("My marks, in plain words. " * 20)
    before = path.read_bytes()
    with pytest.raises(ClassFileError, match=why):
        school.open()
    school.file.close()
    assert path.read_bytes() == before


def test_what_could_not_be_stored_is_not_counted(school, group):
    ana = group.join("Ana", "one")
    school.file._connection.execute("PRAGMA query_only = ON")
    with pytest.raises(ClassFileError):
        hear(group, ana, "a", 1, answered(group, "7B", 0))
    assert group.standing(ana, 1).marked.score == 0
    school.file._connection.execute("PRAGMA query_only = OFF")
    hear(group, ana, "a", 1, answered(group, "7B", 0))
    assert group.standing(ana, 1).marked.score == 1


def test_format_1_opens_whole(school):
    shutil.copy(SAMPLES / "classes-1.sqlite", school.file.path)
    school.open()
    group = school.running
    assert (group.settings.name, group.settings.hold, group.is_released("slip/1")) == ("7B", "simulate", True)
    assert group.roster.on_device("a sample device").name == "Zoë"
    rows = [(name, row["mark"], row["explanation score"]) for name, row in marks(group).items()]
    assert rows == [("Absent", "1", ""), ("Zoë", "2", "2")]
    (over,), (waiting,) = group.tables.finished, group.tables.open
    assert station.Game.from_json(over.to_json()).state.turns == over.record.turns > 0
    assert waiting.variant.game == "circle"
    assert group.tables.results()[0].figures["Turns a game"][1].n == 200


def test_format_1_loses_its_lasting_secret(school):
    shutil.copy(SAMPLES / "classes-1.sqlite", school.file.path)
    (secret,) = (database := sqlite3.connect(school.file.path)).execute("SELECT * FROM teacher").fetchone()
    database.close()
    school.open()
    assert secret.encode() not in school.file.path.read_bytes()


def test_format_2_opens_whole(school):
    shutil.copy(SAMPLES / "classes-2.sqlite", school.file.path)
    school.open()
    group = school.running
    assert {name: row["mark"] for name, row in marks(group).items()} == {"Ben": "0", "Zoë": "2"}
    assert (group.damage, group.tables.finished, group.all_guesses()) == ([], [], [Fraction(1, 5)])
    (merged,), (removed,), (brought,) = (
        [row for row in group.roster.everyone.values() if getattr(row, how)]
        for how in ("merged_into", "removed", "brought_by")
    )
    rows.unmerge(group, merged.id)
    rows.remove(group, removed.id, False)
    rows.merge(group, brought.id, brought.brought_by)
    assert {name: row["mark"] for name, row in marks(group).items()} == {
        "Ben": "1",
        "Gone": "0",
        "Zoë": "1",
        "Zoë (2)": "1",
    }
    assert group.tables.finished[0].variant.name == "Gone's table"


def test_format_4_opens_with_its_list_its_scores_and_its_game(school):
    shutil.copy(SAMPLES / "classes-4.sqlite", school.file.path)
    school.open()
    book, game = ClassGradebook(school.running), school.running.beat.contest
    assert grid(book) == {"Ana Li": {1: 2}, "Ben Cole": {2: 1, MIXED.number: 2}, "Cy Diaz": {}}
    assert book.score_of(row_of(book, "Ana Li"), 1) == 2
    assert book.score_of(row_of(book, "Ben Cole"), MIXED.number, "q3") == 1
    assert (book.doubts(), school.running.damage, game.stage, game.scored) == ([], [], "guessing", 1)
    assert [player.guesses for player in game.present] == [{0: 70, 1: 40}, {0: 20}]


def test_a_copy_of_the_one_file_is_the_class_while_it_runs(school, group, lessons, tmp_path):
    students = [group.join(f"Student {n}", str(n)) for n in range(30)]
    for number in range(1, 6):
        for student in students:
            hear(group, student, "a", number, answered(group, "7B", *range(number - 1), explanation="x" * number))
    table = finished_game(group, students[0])
    copy = School(Path(shutil.copy(school.file.path, tmp_path / "copy.sqlite")), lessons)
    copy.open()
    assert marks(copy.running) == marks(group) and {row["mark"] for row in marks(group).values()} == {"4"}
    assert copy.running.tables.finished[0].record == table.record
    copy.file.close()


DAMAGE = [
    ("work", "substr(json, 1, 40)", "the work of Ana on lesson 1"),
    ("work", "CAST(replace(CAST(json AS BLOB), 'Mine', x'4dff6e65') AS TEXT)", "the work of Ana on lesson 1"),
    ("work", "5", "the work of Ana on lesson 1"),
    ("student", "CAST(x'ff7b' AS TEXT)", "the pass code and scores of Ana"),
    ("settings", "'{'", "the class's settings"),
    ("settings", "json_set(json, '$.question', 'rubbish')", "the class's settings"),
    ("guess", "json_set(json, '$.chance', '1/0')", "the guess of Ana"),
    ("table", "json_set(json, '$.rules', 'rubbish')", "table 1"),
    ("table", "json_set(json, '$.bot', 'nobody')", "table 1"),
    ("table", "json_set(json, '$.moves[0]', 'fly')", "table 1"),
    ("table", "json_set(json, '$.seats', json('[]'))", "table 1"),
    ("bots", "'{}'", "some games that bots played"),
]


def damage(school, kind, json):
    """Close the file, and change the first row of a kind."""
    school.file.close()
    database = sqlite3.connect(school.file.path)
    first = f"(SELECT min(rowid) FROM documents WHERE kind = '{kind}')"
    database.executescript(f"UPDATE documents SET json = {json} WHERE rowid = {first}")
    database.close()


@pytest.mark.parametrize(("kind", "json", "named"), DAMAGE)
def test_a_damaged_row_is_set_aside_and_named_and_the_rest_opens(school, lessons, kind, json, named, monkeypatch):
    monkeypatch.setattr(tables, "BOT_GAMES", 2)
    group = school.start("7b", 1, own_numbers=True)
    group.put_question(first_questions()["dice"].to_code())
    for name in ("Ana", "Ben"):
        student = group.join(name, name)
        hear(group, student, "a", 1, answered(group, group.code_of(student), 0, explanation="Mine"))
        group.take_guess(student, 1, "1/6"), finished_game(group, student)
    list(group.tables.bots_playing())
    damage(school, kind, json)

    again = School(school.file.path, lessons)
    again.open(), again.resume(group.id)
    group = again.running
    assert [each.startswith(named) for each in group.damage] == [True] and "1 damaged row" in view_of(again)
    expected = {"Ana": ("7B 1", "0" if kind == "work" else "1"), "Ben": ("7B 2", "1")}
    assert {name: (row["class code"], row["mark"]) for name, row in marks(group).items()} == expected
    assert group.code_of(group.roster.on_device("Ben")) == "7B 2"
    assert finished_game(group, group.roster.called("Ben")).record.number == 3
    for screen in ("prediction/?", "games"):
        group.set(screen=screen)
        assert "screen-" in view_of(again, "projector")
    again.file.close()


def test_one_classs_damage_does_not_stop_another(school):
    school.start("7A", 1), school.end()
    school.start("7B", 1).join("Ana", "one")
    damage(school, "settings", "'{'")
    school.open()
    assert list(marks(school.running)) == ["Ana"]
    assert sorted(each.name[:9] for each in school.classes().values()) == ["7B", "Recovered"]
