import errno
import os
import stat
import subprocess
import sys

import pytest

import station
from station import StationError
from station.cli.worksheet import worksheet
from station.formats import writing
from station.serve import lab
from tests.other_user import posix_only, run_unprivileged

WRITERS = {
    "game": lambda path: station.Game("classic", 1).save(path),
    "variant": lambda path: station.load("classic").save(path),
    "games": lambda path: station.simulate("classic", games=2, engine="readable").to_csv(path),
    "sweep": lambda path: station.sweep("classic", {"draws": [1]}, games=2, engine="readable").to_csv(path),
    "worksheet": lambda path: worksheet("1", out=str(path)),
}
STATION = [sys.executable, "-m", "station"]


@pytest.fixture
def old(tmp_path):
    (tmp_path / "work").write_text("old")
    return tmp_path / "work"


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def fill_the_disk(monkeypatch):
    def no_room(number):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_full_disk_leaves_the_old_file_and_nothing_else(write, old, monkeypatch):
    fill_the_disk(monkeypatch)
    for path in (old, old.with_name("new")):
        with pytest.raises(StationError, match=f"{path.name}.*the disk is full"):
            write(path)
    assert contents(old.parent) == {"work": "old"}
    monkeypatch.undo()
    write(old)
    assert list(contents(old.parent)) == ["work"] and old.read_text("utf-8") != "old"


def test_an_interrupt_leaves_the_old_file_and_nothing_else(old):
    def rows():
        yield from ([number] for number in range(50_000))
        assert old.read_text() == "old"  # So even a killed process does no harm.
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        station.formats.tables.as_csv(rows(), old)
    assert contents(old.parent) == {"work": "old"}


def test_an_interrupt_leaves_the_old_file_in_a_folder_that_takes_no_new_one(old, monkeypatch):
    def refuse(file, mode, real=writing._open):
        if file.parent == old.parent:
            raise PermissionError
        return real(file, mode)

    monkeypatch.setattr(writing, "_open", refuse)
    with pytest.raises(KeyboardInterrupt), writing.writing(old) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert contents(old.parent) == {"work": "old"}


def test_files_that_go_together_replace_nothing_unless_all_can_be_written(old):
    with pytest.raises(TypeError):
        writing.write_together(old.parent, {"work": b"new", "more/second": None})
    assert contents(old.parent) == {"work": "old"}
    writing.write_together(old.parent, {"work": b"new", "second": b"2"})
    assert contents(old.parent) == {"work": "new", "second": "2"}


def test_a_notebook_that_could_not_be_copied_is_copied_next_time(tmp_path, monkeypatch):
    monkeypatch.setattr(lab.resources, "IN_CHECKOUT", False)
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(StationError, match="the disk is full"):
        fill_the_disk(patch)
        lab.working_folder()
    assert not list(tmp_path.rglob("*.*"))
    assert (lab.working_folder() / "home.ipynb").read_bytes() == (lab.resources.NOTEBOOKS / "home.ipynb").read_bytes()


@pytest.mark.parametrize("name", ["", "missing/file", "work/file", "a\0b"])
def test_a_name_that_cannot_be_a_file_gets_a_message(old, name):
    with pytest.raises(StationError, match="Cannot write"):
        writing.write_text(old.parent / name, "new")
    assert contents(old.parent) == {"work": "old"}


@posix_only
def test_a_link_stays_a_link_and_its_file_keeps_its_permissions_and_owner(old):
    owner = os.geteuid() or 1234
    os.chown(old, owner, -1)
    old.chmod(0o640)
    for link, target in {old.with_name("link"): old, old.with_name("dangling"): old.with_name("x" * 250)}.items():
        link.symlink_to(target.name)
        writing.write_text(link, "new")
        assert link.is_symlink() and target.read_text() == "new"
    assert (stat.S_IMODE(old.stat().st_mode), old.stat().st_uid) == (0o640, owner)
    old.with_name("usual").touch()
    assert target.stat().st_mode == old.with_name("usual").stat().st_mode


@posix_only
@pytest.mark.parametrize(
    ("folder", "file", "left"), [(0o777, 0o444, "old"), (0o555, 0o666, "new"), (0o1777, 0o666, "new")]
)
def test_the_files_own_permissions_decide_whether_it_is_written(old, folder, file, left):
    old.chmod(file)
    old.parent.chmod(folder)
    done = run_unprivileged(f"from station.formats.writing import write_text; write_text({str(old)!r}, 'new')")
    assert contents(old.parent) == {"work": left}
    assert "Permission denied" in done.stderr if left == "old" else not done.stderr


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        writing.write_text(pipe, "new")
        assert reader.read() == "new" and pipe.is_fifo()


@posix_only
def test_writing_to_our_own_output_follows_what_was_printed(old):
    code = "from station.formats.writing import write_text; print(1); write_text('/dev/stdout', '2'); print(3)"
    with old.open("a") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, check=True)
    assert old.read_text() == "old1\n23\n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize("words", ["check classic", "worksheet 1"])
def test_output_sent_to_a_full_disk_gets_one_message(words):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*STATION, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "the disk is full" in done.stderr
