"""A pytest plugin that says which tests are slow, in what order files start, and how many workers there are."""

import gc
import sys
from pathlib import Path

import pytest

# jsonschema, which nbval imports, would spend seconds on this grammar for a format that no notebook's schema uses.
sys.modules.setdefault("rfc3987_syntax", None)

LINES = Path(__file__).with_name("slow.txt").read_text(encoding="utf-8").splitlines()
SLOW = tuple(line for line in LINES if line and not line.startswith("#"))


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests, which tests/slow.txt lists.")


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """No workers for a single file, which only one of them would get, or if output is to show as it comes."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    if config.option.capture == "no" or config.option.trace or (len(paths) == 1 and paths.pop().is_file()):
        return 0
    return None


def start_compilers():
    """Compile any missing kernels side by side. Otherwise every worker waits for one, and then for the next."""
    from station.core.registry import GAMES
    from station.kernel.cache import start_compiling

    for game in GAMES:
        start_compiling(game)


def pytest_sessionstart(session):
    config = session.config
    if config.args_source == config.ArgsSource.TESTPATHS and config.pluginmanager.has_plugin("dsession"):
        start_compilers()


@pytest.hookimpl(tryfirst=True)  # So that -m sees the marks.
def pytest_collection_modifyitems(config, items):
    """Files start in the order of slow.txt, so that no worker is left with a long one at the end."""
    files = {}
    for item in items:
        files.setdefault(item.nodeid.partition("::")[0], []).append(item)
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")
    items[:] = [item for file in sorted(files, key=_place) for item in files[file]]
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_runtest_logfinish():
    """ipywidgets keeps every widget for ever. Without this, each full collection would look through them all again."""
    gc.collect()
    gc.freeze()


def _place(file):
    return next((n for n, line in enumerate(SLOW) if file.startswith(line.partition("::")[0])), len(SLOW))
