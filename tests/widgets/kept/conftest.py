import pytest

from tests.widgets.kept.tabs import Browser
from widgets import Table, Workbench


@pytest.fixture(scope="session")
def node():
    browser = Browser()
    with browser.process:
        yield browser


@pytest.fixture
def browser(node, monkeypatch):
    """An empty browser, whose tables do not pause and whose workbenches do not simulate."""

    async def at_once(*_):
        pass

    monkeypatch.setattr(Table, "wait", at_once)
    monkeypatch.setattr(Workbench, "_simulate", at_once)
    node.clear()
    return node
