"""Copies of the product that are installed outside the checkout. Their dependencies are this Python's own."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, **settings):
    result = subprocess.run(command, capture_output=True, **settings)
    assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")


def install(source, folder, *options):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, *options, "--target", folder, source)


def install_wheel(folder):
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
        install(next(Path(scratch).glob("*.whl")), folder)


def command_in(folder):
    """The `station` command of the copy in this folder. It needs the folder as its PYTHONPATH."""
    return [folder / "bin" / ("station.exe" if os.name == "nt" else "station")]
