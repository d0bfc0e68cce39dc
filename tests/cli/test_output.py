"""Commands on a computer whose own encoding lacks some letters."""

import os
import subprocess
import sys

import pytest

import station


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("check mine.toml", "Zoë"),
        ("replay game.json", "Zoë"),
        ("simulate mine.toml --games 50", "Zoë"),
        ("fit counts.txt", "chi-square = 10.000"),
    ],
)
def test_a_pipe_gets_every_letter(tmp_path, command, says):
    variant = station.load("classic").replace(name="Zoë")
    variant.save(tmp_path / "mine.toml")
    station.Game(variant).save(tmp_path / "game.json")
    (tmp_path / "counts.txt").write_text("red 30, blue 10")
    words, env = [sys.executable, "-m", "station", *command.split()], os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", check=False)
    assert (run.returncode, says in run.stdout) == (0, True), run.stdout + run.stderr
