import json
import socket

import pytest

import station
from station.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*words):
        capsys.readouterr()  # On a cold cache, the test's own simulation has said that it is compiling.
        monkeypatch.setattr("sys.argv", ["station", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def test_simulate_prints_and_saves_what_the_library_finds(command, tmp_path):
    results = station.simulate("classic", bots=["loner", "helper", "random"], games=500, seed=1)
    words = ("simulate", "classic", "--bots", "loner, helper,Random", "--games", 500, "--seed", 1, "--workers", 2)
    assert command(*words, "--csv", tmp_path / "games.csv") == (0, f"{results}\n", "")
    assert (tmp_path / "games.csv").read_text() == results.to_csv()
    summary = json.loads(command(*words, "--json")[1])
    assert (
        summary["engine"] == "compiled"
        and summary["rates"]["killed"]["seats"][2]["low"] == results.rate("killed", 2).low
    )


def test_one_game_is_still_valid_json(command):
    summary = json.loads(command("simulate", "inner-circle", "--games", 1, "--json")[1], parse_constant=pytest.fail)
    assert summary["means"]["turns"]["low"] is None


def test_sweep_takes_lists_and_ranges(command):
    code, out, _ = command(
        "sweep", "classic", "--vary", "draws=1..2,4", "--vary", "Replacement=true", "--games", 9, "--json"
    )
    assert code == 0
    assert [point["settings"] for point in json.loads(out)] == [{"draws": n, "replacement": True} for n in (1, 2, 4)]


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("simulate clasic", '"classic"'),
        ("simulate classic --games 0", "1 to"),
        ("simulate classic --bots greedy", "loner"),
        ("simulate classic --csv no/such/folder.csv", "folder"),
        ("sweep classic --vary capacity", "capacity=6,8,10"),
        ("sweep classic --vary capacity=9..3", "upward"),
        ("sweep classic --vary capacity=3 --vary capacity=4", "twice"),
        ("sweep classic --vary capacity=3,ten", "2 to 30"),
    ],
)
def test_bad_input_gets_one_message(command, words, cure):
    code, out, err = command(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1) and cure in err


def test_a_scheduler_that_does_not_answer_gets_one_message(command):
    pytest.importorskip("distributed")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, _, err = command("sweep", "classic", "--vary", "draws=1", "--scheduler", address)
    assert code == 2 and "no Dask scheduler answers" in err
