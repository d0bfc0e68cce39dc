import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from station.analysis import warm
from station.kernel import cache


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An empty cache, and a list of the compilers that are started. None really runs."""
    started = []

    class Compiler:
        code = None

        def __init__(self, command, **settings):
            started.append(self)

        def poll(self):
            return self.code

    cache.cache_folder("escape")
    monkeypatch.setenv("STATION_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_kernels", {})
    monkeypatch.setattr(cache, "_compilers", {})
    monkeypatch.setattr(cache.subprocess, "Popen", Compiler)
    return started


def run(code, **settings):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_change_to_any_source_of_a_kernel_changes_its_folder(monkeypatch, tmp_path):
    copy = shutil.copytree(cache.PACKAGE, tmp_path / "station", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "PACKAGE", copy)
    compiled = [path for path in copy.rglob("*.py") if "station.kernel.jit import" in path.read_text("utf-8")]
    assert len(compiled) > 10
    for path in [*compiled, copy / "rng.py", copy / "search.py", copy / "escape/bots.py", copy / "circle/bots.py"]:
        before = {game: cache.cache_folder(game) for game in ("escape", "circle")}
        path.write_bytes(path.read_bytes() + b"# changed\n")
        changed = {game for game in before if cache.cache_folder(game) != before[game]}
        assert changed == (before.keys() & set(path.relative_to(copy).parts) or set(before)), path


def test_the_folder_follows_the_processor_that_numba_is_told_to_compile_for(monkeypatch):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    own = cache.cache_folder("escape")
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    generic = cache.cache_folder("escape")
    monkeypatch.setattr(cache, "_processor", lambda: "another")
    assert cache.cache_folder("escape") == generic != own


def test_asking_starts_one_compiler_and_waits_for_nothing(cold):
    for _ in range(3):
        cache.start_compiling("classic")
        assert not cache.kernel_ready("classic")
    assert len(cold) == 1
    (cache.cache_folder("escape") / "ready").touch()
    assert cache.kernel_ready("classic") and not cache.kernel_ready("inner-circle")


def test_no_compiler_starts_while_another_process_holds_the_lock(cold):
    folder = cache.cache_folder("escape")
    folder.mkdir(parents=True)
    with FileLock(folder / "lock"):
        cache.start_compiling("classic")
    assert not cold and not cache.kernel_ready("classic")


def test_nobody_waits_for_a_compiler_that_failed(cold):
    cache.start_compiling("classic")
    cold[0].code = 1
    assert cache.kernel_ready("classic")


def test_a_cache_that_cannot_be_written_is_explained_and_not_waited_for(cold, tmp_path, capsys):
    (tmp_path / "cache").write_text("a file where the folder should be")
    cache.start_compiling("classic")
    assert cache.kernel_ready("classic") and not cold
    assert warm.main(["escape"]) == 1
    assert "STATION_CACHE" in capsys.readouterr().err


def test_a_new_process_loads_the_kernel_from_disk():
    assert warm.main(["escape"]) == 0
    code = "from station.kernel.cache import load_kernel as k; s = k('escape').stats; print(*s.cache_hits.values())"
    assert run(code) == "1"


def test_the_kernel_for_a_generic_processor_plays_the_same_games():
    code = "import station; print(station.simulate('classic', bots=['random', 'helper', 'search:8'], games=99, seed=1))"
    assert run(code, env=os.environ | {"NUMBA_CPU_NAME": "generic"}) == run(code)


def test_heavy_libraries_wait_until_they_are_needed():
    loaded = "print([name for name in ('numba', 'scipy', 'pandas', 'matplotlib') if name in sys.modules])"
    uses = (
        "import sys, station; station.wilson(1, 5); station.analysis.kernel_ready('classic');"
        "station.Game('classic', 1).step('search');"
        "repr(station.simulate('classic', games=40, engine='readable'));"
    )
    assert run(uses + loaded) == "[]"
