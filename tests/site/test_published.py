"""Which files of a teacher's folder go out."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from station.pages import is_for_teachers
from station.site.archives import write_folder
from station.site.notebooks import published
from tests.browser.servers import write_notebook

CLASS_FILE = Path(__file__).parents[1] / "samples/classes-1.sqlite"


@pytest.fixture
def folder(tmp_path):
    write_notebook(tmp_path / "notebooks", "home", "1")
    return tmp_path / "notebooks"


def touch(folder, *names):
    write_folder(folder, dict.fromkeys(names, b""))


def names(folder, keys=False):
    return set(published(folder, keys).files) - {"home.ipynb"}


def test_of_our_own_notebooks_only_one_is_the_teachers():
    assert [path.name for path in NOTEBOOKS.glob("*.ipynb") if is_for_teachers(path)] == ["teacher.ipynb"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Teacher-Copy1", "1"),
        ("lesson-42", "from widgets.teacher import notes"),
        ("lesson-42", "from widgets.course import (\n    study,\n    teacher,\n)"),
        ("lesson-42", "%time 1\nimport mine"),
        ("lesson-42", "HTML(worksheet(plan(1), key=True))"),
    ],
)
def test_the_teachers_page_is_known_under_any_name(folder, name, code):
    write_notebook(folder, name, code)
    (folder / "mine.py").write_text("import widgets.course.teacher")
    assert is_for_teachers(folder / f"{name}.ipynb") and names(folder) == set()
    assert f"{name}.ipynb" in published(folder, keys=True).keys


def test_what_only_the_teachers_page_uses_is_a_key_and_no_link_leads_to_what_is_left_out(folder):
    write_notebook(folder, "home", "md:See [notes](teacher.ipynb), [it](./solutions/a.py) or [dice](dice.ipynb).")
    write_notebook(folder, "dice", "import both\nopen('solutions/a.py')")
    write_notebook(folder, "teacher", "md:![](key.png) [dice](dice.ipynb)", "import both, own\nopen('marks.csv')")
    keys = {"teacher.ipynb", "own.py", "key.png", "marks.csv", "solutions/a.py"}
    touch(folder, "both.py", *keys - {"teacher.ipynb"}, "solutions/.ipynb_checkpoints/a-checkpoint.py")
    (folder / "publish.txt").write_text("marks.csv\nsolutions/a.py\nteacher.ipynb")
    plain, whole = published(folder, keys=False), published(folder, keys=True)
    assert (set(plain.files), plain.keys) == ({"home.ipynb", "dice.ipynb", "both.py"}, set())
    assert (set(whole.files), whole.keys) == (set(plain.files) | keys, keys)
    assert json.loads(plain.files["home.ipynb"])["cells"][0]["source"] == "See notes, it or [dice](dice.ipynb)."
    assert b"(teacher.ipynb)" in whole.files["home.ipynb"]
    assert "only with --keys: marks.csv, solutions/a.py, teacher.ipynb" in plain.remarks[1]


def test_a_data_file_goes_out_only_when_it_is_listed_and_the_teacher_hears_of_one_that_seems_needed(folder):
    write_notebook(folder, "dice", "md:See 'marks.csv'", "load('./data/bag.toml')  # Not 'marks.csv'", "'classes.db'")
    touch(folder, "marks.csv", "data/bag.toml", "data/other.toml")
    shutil.copy(CLASS_FILE, folder / "classes.db")
    assert names(folder) == {"dice.ipynb"}
    (remark,) = published(folder, keys=False).remarks
    assert remark.startswith("Warning: dice.ipynb seems to need data/bag.toml. ") and "publish.txt" in remark
    (folder / "publish.txt").write_text("data/bag.toml")
    assert names(folder) == {"dice.ipynb", "data/bag.toml"}
    assert published(folder, keys=False).remarks == ["These files are published too: data/bag.toml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_list_is_read_as_notepad_saves_it(folder, encoding):
    touch(folder, "data/Zoë's bag.csv", "b.csv", "marks.csv")
    (folder / "publish.txt").write_bytes('"data\\Zoë\'s bag.csv" \r\n\r\n# marks.csv\r\n./b.csv'.encode(encoding))
    assert names(folder) == {"data/Zoë's bag.csv", "b.csv"}


@pytest.mark.parametrize("line", ["b.csv", "A.csv", "*.csv", "data", "../outside.csv", "{outside}", "a.csv/b"])
def test_a_line_that_names_no_file_of_the_folder_is_refused(folder, line):
    touch(folder, "a.csv", "data/b.csv", "../outside.csv")
    (folder / "publish.txt").write_text("a.csv\n" + line.format(outside=folder.parent / "outside.csv"))
    with pytest.raises(StationError, match=r"publish\.txt, line 2"):
        names(folder)


@pytest.mark.parametrize("name", ["bag.csv", "picture.png", "helper.py"])
def test_a_class_file_never_goes_out_whatever_it_is_called(folder, name):
    write_notebook(folder, "dice", "md:![](picture.png)", "import helper")
    touch(folder, "bag.csv")
    (folder / "publish.txt").write_text("bag.csv")
    shutil.copy(CLASS_FILE, folder / name)
    with pytest.raises(StationError, match=f"{name} is a class file"):
        names(folder, keys=True)


@pytest.mark.parametrize(("mode", "ending"), [("wal", "-wal"), ("delete", "-journal")])
def test_nor_does_its_journal_but_another_database_may(folder, mode, ending):
    with closing(sqlite3.connect(folder / "dice.db", isolation_level=None)) as database:
        database.executescript(f"PRAGMA journal_mode = {mode}; PRAGMA synchronous = OFF; CREATE TABLE rolls (face)")
        database.executescript("BEGIN; INSERT INTO rolls VALUES (6)")
        shutil.copy(folder / f"dice.db{ending}", folder / "renamed")
        for name in (f"dice.db{ending}", "renamed"):
            (folder / "publish.txt").write_text(name)
            with pytest.raises(StationError, match="class file"):
                names(folder)
    (folder / "publish.txt").write_text("dice.db")
    assert names(folder) == {"dice.db"}


def test_modules_and_pictures_go_out_only_if_they_are_part_of_a_page(folder):
    prose = "md:![a](a%20b.png) <!-- ![](class.jpg) --> `![](class.jpg)` ![](../outside.png) ![](marks.csv)"
    write_notebook(folder, "dice", prose, "import os, helper\n# import old\n'''\nimport old\n'''")
    touch(folder, "old.py", "a b.png", "class.jpg", "../outside.png", "marks.csv", "kit/spare.py", "kit/faces.py")
    write_folder(folder, {"helper.py": b"from kit.roll import x", "kit/roll.py": b"from . import faces"})
    write_notebook(folder / ".ipynb_checkpoints", "dice-checkpoint", "1")
    write_notebook(folder / "handed in", "ana", "1")
    assert names(folder, keys=True) == {"dice.ipynb", "helper.py", "kit/roll.py", "kit/faces.py", "a b.png"}


def test_a_symbolic_link_is_followed_only_when_it_is_listed(folder):
    write_notebook(folder, "dice", "md:![](photos/a.png)", "import helper")
    write_notebook(folder.parent, "private", "1")
    touch(folder.parent, "photos/a.png", "helper.py")
    for name in ("private.ipynb", "photos", "helper.py"):
        (folder / name).symlink_to(folder.parent / name)
    assert names(folder) == {"dice.ipynb"}
    assert published(folder, keys=False).remarks[0].endswith("publish.txt: helper.py, photos/a.png, private.ipynb")
    (folder / "publish.txt").write_text("helper.py")
    assert names(folder) == {"dice.ipynb", "helper.py"}


def test_no_stored_output_goes_out_and_a_folder_with_no_home_page_gets_one(tmp_path):
    stored = (NOTEBOOKS / "lesson-1.ipynb").read_bytes()
    write_folder(tmp_path, dict.fromkeys(["lesson-1.ipynb", "teacher.ipynb", "more/a.ipynb"], stored))
    (tmp_path / "publish.txt").write_text("more/a.ipynb")
    files = published(tmp_path, keys=True).files
    assert b"output_type" in stored and len(files) == 4 and b"output_type" not in b"".join(files.values())
    assert b"(lesson-1.ipynb)" in files["home.ipynb"]


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.txt", "", "no notebook"),
        ("teacher.ipynb", '{"cells": []}', "Add --keys"),
        ("a.ipynb", '{"cells": [', "a.ipynb could not be read"),
        ("index.ipynb", "", "Rename"),
    ],
)
def test_a_folder_that_cannot_be_published_says_why(tmp_path, name, text, says):
    (tmp_path / name).write_text(text)
    with pytest.raises(StationError, match=says):
        published(tmp_path, keys=False)
