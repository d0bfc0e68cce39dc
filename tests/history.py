"""The files of a released main, read from git history."""

import io
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

FIRST, LATEST = "7415c72", "e19a8bb"
_SCRATCH = TemporaryDirectory(prefix="station-release-")


@cache
def release(commit=LATEST):
    """A folder with that commit's README, docs and notebooks. A copy with no history skips the test."""
    command = ["git", "archive", commit, "README.md", "docs", "notebooks"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)
    if done.returncode:
        pytest.skip(f"This copy has no commit {commit}. Clone it with its history.", allow_module_level=True)
    folder = Path(_SCRATCH.name, commit)
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder
